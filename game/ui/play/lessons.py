"""The words that teach each new thing, at the moment when they are needed."""

from typing import Final

from game.language import tr
from game.maze.tiles import TILE_KINDS
from game.ui.input.buttons import Button
from game.ui.input.key_and_pad_presses import Controls
from game.ui.play.heat import Heat

_BEFORE_THE_START: Final = {
    "run": tr("Reach the exit before the robot does. The race starts when you move."),
    "block": tr("Now run! The race starts when you move."),
    "island": tr("Each gem multiplies the points again, if you have the time. The race starts when you move."),
    "lift": tr("Run, and listen for the bell. The race starts when you move."),
    "call": tr("No block, so there may be no way out. If there is none, press {act}. If there is one, run!"),
    **{kind.name: kind.lesson for kind in TILE_KINDS if kind.lesson},
    "fog": tr("Fog! Head for the glow. The race starts when you move."),
    "match-call": tr("No blocks, so there may be no way out. Call it first; a wrong call puts you out."),
}
_IN_THE_PLAN: Final = {
    "block": tr("The robot follows the lit wall. Join a sandy island to it, even by a corner, and it must go round."),
    "island": tr("Maroon it on a marked island for a multiple of the points. A big island buys more time."),
    "lift": tr("Lift the block while the robot is out on the island, and it is marooned there. Set one first."),
    "twins": tr("One right hand, one left. Either can beat you, so give each a block."),
    "left-hand": tr("This one keeps its left hand on the wall."),
    "tremaux": tr("This one marks its way, so no island can hold it. Make it walk."),
    "match": tr("Each has a block, for the robot or for the other. A heat is worth 3 and a gem 1."),
}
_LIFT_NOW: Final = tr("The robot is out on the island. Press {act} to lift your block!")
FORGIVEN_CALL: Final = tr('{act} calls "No way out!", but there is one. From now on, a wrong call loses the race.')


def caption_for(heat: Heat, controls: Controls) -> str:
    lesson = heat.round.lesson
    if heat.awaits_lift:
        words = _LIFT_NOW
    elif heat.cursors:
        words = _IN_THE_PLAN.get(lesson) or _BEFORE_THE_START.get(lesson, "")
    elif heat.timeline.waiting:
        words = _BEFORE_THE_START.get(lesson, tr("The race starts when you move."))
    elif heat.running and any(robot.marooned for robot in heat.race.robots):
        words = tr("Marooned! But it is rescued, and wins, when its timer runs out.")
    else:
        words = ""
    return with_keys(words, controls)


def with_keys(words: str, controls: Controls) -> str:
    return words.format(act=controls.label(Button.CALL))
