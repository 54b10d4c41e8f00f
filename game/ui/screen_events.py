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
        """Whether the screen takes text. If so, keys that type characters do not act as buttons."""
        return False

    def update(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Surface) -> None:
        raise NotImplementedError

    def draw_hints(self, canvas: Surface) -> None:
        pass

    def on_event(self, event: Event) -> bool:
        """Handle an event, whose mouse position is on the canvas. Return True to keep it from also being a press."""
        return False

    def on_press(self, press: Press) -> None:
        pass

    def on_shown(self) -> None:
        """Called whenever this screen comes to the top of the stack."""

    def on_interrupted(self) -> None:
        """Called when the window loses focus or a gamepad is unplugged."""

    def may_quit(self) -> bool:
        """Called when the player closes the window. A screen may return False, ask a question, and then quit itself."""
        return True

    def on_closed(self) -> None:
        """Called when this screen leaves the stack, including when the game quits."""
