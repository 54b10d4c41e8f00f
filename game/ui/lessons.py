"""The words that teach each new thing, at the moment when they are needed."""

from typing import Final

from game.ui.buttons import Button
from game.ui.controls import Controls
from game.ui.heat import Heat

_BEFORE_THE_START: Final = {
    "run": "Reach the exit before the robot does. The race starts when you move.",
    "block": "Now run! The race starts when you move.",
    "lift": "Run, and listen for the bell. The race starts when you move.",
    "call": "No block, so there may be no way out. If there is none, press {act}. If there is one, run!",
    "key": "The exit is shut until you have the key. The robot needs none.",
    "mud": "Mud halves your speed, and the robot's.",
    "plate": "Step on the plate, and the gate shuts in the robot's way.",
    "ice": "You slide on ice until something stops you. A block will. The robot does not slide.",
    "mirror": "A mirror swaps the robot's hand. Let it pass over, or keep it off.",
    "fog": "Fog! Head for the glow. The race starts when you move.",
    "match-call": "No blocks, so there may be no way out. Call it first; a wrong call puts you out.",
}
_IN_THE_PLAN: Final = {
    "block": "The robot follows the lit wall. Join a dark island to it, and the robot must go round.",
    "lift": "Lift the block while the robot is out on the island, and it is marooned there. Set one first.",
    "twins": "One right hand, one left. Either can beat you, so give each a block.",
    "left-hand": "This one keeps its left hand on the wall.",
    "tremaux": "This one marks its way, so no island can hold it. Make it walk.",
    "match": "Each has a block, for the robot or for the other. A heat is worth 3 and a gem 1.",
}
_LIFT_NOW: Final = "The robot is out on the island. Press {act} to lift your block!"
FORGIVEN_CALL: Final = '{act} calls "No way out!", but there is one. From now on, a wrong call loses the race.'


def caption_for(heat: Heat, controls: Controls) -> str:
    lesson = heat.round.lesson
    if heat.awaits_lift:
        words = _LIFT_NOW
    elif heat.planner:
        words = _IN_THE_PLAN.get(lesson) or _BEFORE_THE_START.get(lesson, "")
    elif heat.timeline.waiting:
        words = _BEFORE_THE_START.get(lesson, "The race starts when you move.")
    else:
        words = ""
    return with_keys(words, controls)


def with_keys(words: str, controls: Controls) -> str:
    return words.format(act=controls.label(Button.CALL))
