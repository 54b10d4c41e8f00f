"""Making a plan with keys, a gamepad or the mouse."""

from functools import partial

import pygame
from pygame.event import Event

from game.language import tr
from game.race.plan.block_cursor import BlockCursors
from game.ui.audio import Audio
from game.ui.draw.stage import Stage
from game.ui.input.actions import Action
from game.ui.input.buttons import HEADINGS, Button, Press
from game.ui.level_analysis import sentence


class PlanControls:
    def __init__(self, audio: Audio, cursors: BlockCursors, stage: Stage, *, hurried: bool = True) -> None:
        """In a `hurried` plan, a second press on the last block ends the plan, and the player may set no block."""
        self._audio, self._cursors, self._stage, self._hurried = audio, cursors, stage, hurried
        self.complaint = ""
        """Why the last thing tried could not be done."""

    def actions(self) -> list[Action]:
        """The actions for a single player. With two players, presses come through `on_press` instead."""
        cursors, player = self._cursors, self._cursors.players[0]
        on_block, left = player.cursor in player.blocks, cursors.blocks_left(0)
        again = tr("Take back") if left or not self._hurried else ""  # It then says go, which has a hint already.
        verb = again if on_block else tr("Set block") if left else tr("Move block here")
        go = Action(tr("Go!") if player.blocks else tr("Go with no block"), {Button.CONFIRM: partial(self._go, 0)})
        return [
            Action(tr("Aim"), {button: partial(self._aim, 0, heading) for button, heading in HEADINGS.items()}),
            Action(verb, {Button.CALL: partial(self._act, 0)}),
            *([go] if player.blocks or self._hurried else []),
            Action("", {pygame.KSCAN_BACKSPACE: partial(self._take_back, 0)}),
        ]

    def on_press(self, who: int, press: Press) -> None:
        if self._cursors.players[who].ready:
            return
        if press.button in HEADINGS:
            self._aim(who, HEADINGS[press.button])
        elif press.button is Button.CALL:
            self._act(who)

    def on_event(self, event: Event) -> bool:
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN) or self._cursors.players[0].ready:
            return False
        if not (tile := self._stage.tile_at(event.pos)):
            return False
        if self._cursors.point_at(0, tile):
            self.complaint = ""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._act(0)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._take_back(0)
        return True

    def _aim(self, who: int, heading: int) -> None:
        self.complaint = ""
        if self._cursors.move(who, heading):
            self._audio.play("cursor")

    def _act(self, who: int) -> None:
        """Set a block. On a block already set, take it back, or end a hurried plan if no blocks are left."""
        cursors, player = self._cursors, self._cursors.players[who]
        if player.cursor not in player.blocks:
            self._report(tr("No block here"), cursors.set_block(who))
        elif cursors.blocks_left(who) or not self._hurried:
            self._take_back(who)
        else:
            self._go(who)

    def _take_back(self, who: int) -> None:
        if self._cursors.players[who].blocks:
            self._report(tr("It must stay"), self._cursors.take_back(who))

    def _go(self, who: int) -> None:
        self._cursors.players[who].ready, self.complaint = True, ""

    def _report(self, what: str, refusal: str) -> None:
        self.complaint = sentence(tr("{what}: {refusal}", what=what, refusal=refusal)) if refusal else ""
        if refusal:
            self._audio.play("error")
