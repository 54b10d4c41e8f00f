"""What the loop calls on a screen. Each does nothing until a screen overrides it; `Screen` is the class to extend."""

from pygame import Surface
from pygame.event import Event

from game.ui.input.buttons import Press


class ScreenEvents:
    music: str | None = "title"
    animating = False
    """A still screen is drawn only after an event or `App.redraw`."""
    repeats = True
    """Whether a direction that stays down is pressed again and again."""

    @property
    def typing(self) -> bool:
        """Whether it takes text. The keys that write are then not buttons."""
        return False

    def update(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Surface) -> None:
        raise NotImplementedError

    def draw_hints(self, canvas: Surface) -> None:
        pass

    def on_event(self, event: Event) -> bool:
        """See an event, with mouse positions on the canvas. Returns True to keep it from being a press as well."""
        return False

    def on_press(self, press: Press) -> None:
        pass

    def on_shown(self) -> None:
        """It has become the top screen, for the first time or again."""

    def on_interrupted(self) -> None:
        """The player has lost hold of the game: focus went elsewhere, or a gamepad was pulled out."""

    def may_quit(self) -> bool:
        """The player is closing the window. A screen that says no has asked a question, and will request it again."""
        return True

    def on_closed(self) -> None:
        """It has left the stack, perhaps because the game is quitting."""
