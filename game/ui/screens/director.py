"""What a mode adds to the one race screen."""

from pygame import Surface

from game.ui.draw.cards import Card, Facts, player_card, rival_card
from game.ui.draw.stage import Stage
from game.ui.input.actions import Action
from game.ui.play.commentary import Announcement, announcement_for
from game.ui.play.heat import Heat
from game.ui.widgets.menu import Item


class Director:
    """Connects a mode's rules to the race screen, which knows nothing of modes."""

    goes_on_unasked = False
    """Whether the next race starts by itself, so that an interruption must pause the game even between races."""

    def cards(self, heat: Heat, stage: Stage) -> tuple[Card, Card]:
        return player_card(stage), rival_card(stage)

    def caption(self, heat: Heat) -> str:
        return ""

    def actions(self, heat: Heat, usual: list[Action]) -> list[Action]:
        return usual

    def pause_items(self) -> list[Item]:
        """What the pause menu offers besides going on and leaving."""
        return []

    def standing(self) -> Facts:
        """The score, for the pause menu."""
        return ()

    def finish(self, heat: Heat) -> Announcement:
        """Called once when the race ends. Returns the banner to show."""
        return announcement_for(heat.race)

    def update(self, seconds: float, *, paused: bool) -> None:
        """Called on each frame, even under the pause menu. This is where a mode moves on to whatever comes next."""

    def draw(self, canvas: Surface, heat: Heat, stage: Stage) -> None:
        """Draw the mode's own additions, on top of everything else."""
