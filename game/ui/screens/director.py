"""What a mode adds to the one race screen."""

from pygame import Surface

from game.ui.draw.cards import Card, Facts, player_card, rival_card
from game.ui.draw.stage import Stage
from game.ui.input.actions import Action
from game.ui.play.commentary import Announcement, announcement_for
from game.ui.play.heat import Heat
from game.ui.widgets.menu import Item


class Director:
    """It stands between a mode's rules and the screen, which knows no mode."""

    goes_on_unasked = False
    """Whether the next race begins by itself, so that the game must pause even between the two."""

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
        """The race has just ended."""
        return announcement_for(heat.race)

    def update(self, seconds: float, *, paused: bool) -> None:
        """On each frame, even under the pause menu. This is where a mode goes on to whatever comes next."""

    def draw(self, canvas: Surface, heat: Heat, stage: Stage) -> None:
        """Over everything else."""
