"""Two players against each other and the walker. The first of the three to win five heats takes the match."""

from pygame import Rect, Surface

from game.race.arcade import Run
from game.race.arcade_levels import FIRST_DEAD_HEAT
from game.race.course import Course
from game.ui.actions import Action
from game.ui.app import App
from game.ui.art.palette import PLAYER_COLORS, ROBOT_COLOR
from game.ui.art.sprites import portrait
from game.ui.buttons import HEADINGS, Button
from game.ui.commentary import Announcement
from game.ui.draw.hud import Card, draw_key_cluster
from game.ui.heat import HumanPilot
from game.ui.layout import CANVAS, LEFT_PANEL, RIGHT_PANEL
from game.ui.screens.chain import ChainScreen
from game.ui.screens.menu import MenuScreen
from game.ui.seeds import fresh_seed
from game.ui.widgets.menu import Item
from game.ui.widgets.text import draw_panel, place, time_text, write

WINS_NEEDED = 5

_ROBOT = 2
_NAMES = "Player 1", "Player 2", "Robot"
_KINDS = "player", "player2", "right-hand"
_COLORS = *PLAYER_COLORS, ROBOT_COLOR


class VersusScreen(ChainScreen):
    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, [HumanPilot(app.controls, side) for side in (0, 1)])
        self._run = Run(fresh_seed() if seed is None else seed, app.settings.difficulty)
        self.wins = [0, 0, 0]
        self.start()

    def next_heat(self) -> tuple[Course, float] | None:
        first, second, _ = sorted(self.wins, reverse=True)
        return None if second < first >= WINS_NEEDED else (self._run.course(), self._run.look_seconds)

    def on_begin(self) -> None:
        self.title = f"Heat {self._run.heat} · Robot has {self.wins[_ROBOT]}"
        self.takes_calls = self._run.heat >= FIRST_DEAD_HEAT
        lessons = {
            1: f"The first to win {WINS_NEEDED} heats takes the match. The robot is playing too.",
            FIRST_DEAD_HEAT: "From now on, some mazes have no way out. Call it first; a wrong call puts you out.",
        }
        self.caption = lessons.get(self._run.heat, "")

    def judge(self) -> Announcement:
        announcement, result = super().judge(), self.heat.race.result
        assert result
        if len(result.winners) == 1:
            (winner,) = result.winners
            spare = time_text(self.heat.race.deadline - result.tick)
            detail = "There was no way out" if self.heat.course.dead else f"{spare} ahead of the robot"
            return Announcement(f"{_NAMES[winner].upper()}!", detail, _COLORS[winner], announcement.sound)
        return announcement._replace(headline="DEAD HEAT!", detail="A win each") if result.winners else announcement

    def on_finish(self) -> None:
        assert self.heat.race.result
        for winner in self.heat.race.result.winners or (_ROBOT,):
            self.wins[winner] += 1
        self._run.heat += 1

    def on_end(self) -> None:
        self.app.replace(self, MatchOverScreen(self.app, self.wins))

    def actions(self) -> list[Action]:
        # Each player's keys are shown beside their card instead, but a gamepad's buttons are not.
        return [action for action in super().actions() if self.app.controls.using_pad or any(action.keys.values())]

    def cards(self) -> tuple[Card, Card]:
        return self._card(0), self._card(1)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        for side, panel in enumerate((LEFT_PANEL, RIGHT_PANEL)):
            keys = [self.app.controls.label(button, side) for button in HEADINGS]
            draw_key_cluster(canvas, keys, (panel.centerx, panel.y + 175))
        if not self.sliding:
            self.draw_announcement(canvas)

    def _card(self, side: int) -> Card:
        facts = (("No way out", self.app.controls.label(Button.CALL, side)),) if self.takes_calls else ()
        return self.player_card(side)._replace(
            name=_NAMES[side], big=f"{self.wins[side]} of {WINS_NEEDED}", facts=facts
        )


class MatchOverScreen(MenuScreen):
    def __init__(self, app: App, wins: list[int]) -> None:
        items = [Item("Rematch", lambda: app.replace(self, VersusScreen(app))), Item("Leave", app.pop)]
        super().__init__(app, items, Rect(240, 250, 160, 22))
        self._wins, self._champion = wins, wins.index(max(wins))
        app.audio.play("game-over" if self._champion == _ROBOT else "high-score")

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        headline, color = f"{_NAMES[self._champion].upper()} WINS!", _COLORS[self._champion]
        write(canvas, headline, (CANVAS.centerx, 48), color, anchor="midtop", scale=4, outlined=True)
        for racer, wins in enumerate(self._wins):
            room = draw_panel(canvas, Rect(164 + racer * 108, 112, 96, 116))
            mood = "happy" if racer == self._champion else "sad"
            place(canvas, portrait(_KINDS[racer], mood), room.midtop, "midtop")
            write(canvas, _NAMES[racer], (room.centerx, room.y + 54), _COLORS[racer], anchor="midtop")
            write(canvas, str(wins), (room.centerx, room.y + 68), anchor="midtop", scale=3)
