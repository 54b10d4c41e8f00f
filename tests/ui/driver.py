"""Plays the real loop with posted events, as a person would."""

import random
from dataclasses import replace

import pygame

from game.kernels.engines import adaptive
from game.maze.tiles import ICE
from game.race.bots import perfect
from game.race.rules.clock import to_ticks
from game.race.rules.player_moves import can_step
from game.race.solver.good_plays import good_plays
from game.ui.draw.board import center_of
from game.ui.input.buttons import scancodes
from game.ui.launch import start_app
from game.ui.layout import CANVAS
from game.ui.menus.arcade import ArcadeScreen
from game.ui.menus.title import TitleScreen
from game.ui.screens.perks import PerkScreen
from game.ui.screens.race import RaceScreen

ARROWS = ("right", "down", "left", "up")  # By heading.


class Driver:
    def __init__(self, first_screen=TitleScreen, *, patient=True):
        random.seed(0)  # The game's fresh seeds, so that every run of a test meets the same mazes.
        self.app = start_app()
        if patient:
            self.app.seconds_to_block = None  # So that a level opens on the same frame, however busy the machine.
        pygame.event.clear()
        if first_screen:
            self.app.push(first_screen(self.app))
            self.wait()

    @property
    def screen(self):
        return self.app.top

    @property
    def labels(self):
        return [item.label for item in self.screen.menu.items]

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def wait(self, seconds=1 / 60):
        for _ in range(round(seconds * 60)):
            self.app.frame()

    def wait_until(self, condition, seconds=120, frames_at_once=1):
        for _ in range(seconds * 60 // frames_at_once):
            if condition():
                return
            self.app.frame(frames_at_once)
        raise AssertionError(f"still on {self.screen} after {seconds} s")

    def sit_out(self, condition):
        """A wait whose exact length does not matter. The game catches up as on a slow machine, and so draws less."""
        self.wait_until(condition, frames_at_once=4)

    def wait_for(self, screen_type):
        self.sit_out(lambda: isinstance(self.screen, screen_type))

    def down(self, key, mod=0):
        self.post(pygame.KEYDOWN, scancode=scancodes()[key.upper()], mod=mod)

    def up(self, key):
        self.post(pygame.KEYUP, scancode=scancodes()[key.upper()], mod=0)

    def tap(self, *keys, mod=0):
        for key in keys:
            self.down(key, mod)
            self.up(key)
            self.wait()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.wait()

    def on_window(self, point):
        """Where a point of the canvas is in the window."""
        x, y, width, height = self.app.window.picture
        return x + int((point[0] + 0.5) * width / CANVAS.width), y + int((point[1] + 0.5) * height / CANVAS.height)

    def click(self, point, button=pygame.BUTTON_LEFT):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=self.on_window(point), button=button)
        self.wait()

    def point_at(self, label):
        """Move down the menu to `label`. On the title, turn to the page that has it."""
        if isinstance(self.screen, TitleScreen) and label in ("Daily run", "Daily Detour"):
            self.choose("Daily")
        if isinstance(self.screen, TitleScreen) and label == "Scores and seeds":
            self.app.push(ArcadeScreen(self.app))
        if isinstance(self.screen, TitleScreen) and label not in self.labels:
            self.choose("More…") if self.screen.menu is self.screen.front else self.tap("escape")
        menu, labels = self.screen.menu, self.labels
        self.tap(*["down"] * ((labels.index(label) - menu.cursor.index) % len(labels)))

    def choose(self, label):
        self.point_at(label)
        self.tap("return")
        if label == "Arcade" and isinstance(self.screen, ArcadeScreen) and "Go on" not in self.labels:
            self.choose("New run")

    def wait_for_start(self):
        heat = self.screen.heat
        self.wait_until(lambda: heat.running)

    def set_blocks(self, blocks):
        """Point at each and click it, and then say go."""
        stage = self.screen.stage
        self.wait(0.25)
        for block in blocks:
            self.click(stage.on_canvas(center_of(block)))
        self.tap("return")

    def run(self, route, keys=ARROWS, lifts=()):
        """Wait for the signal, tap out `route`, lift with so many ticks left, and wait for the race to end."""
        heat, route, lifts = self.screen.heat, list(route), list(lifts)
        if heat.cursors:
            self.set_blocks([])
        self.wait_for_start()
        race, who = heat.race, int(keys == ARROWS and len(heat.pilots) > 1)
        player = race.players[who]
        left = heat.course.maze.cells_along(bytes(route))
        slid = [step > 0 and race.cells[left[step]] == ICE and way == route[step - 1] for step, way in enumerate(route)]
        route = [way for way, slides in zip(route, slid, strict=True) if not slides]
        while (route or lifts) and not race.result:
            if heat.awaits_lift or (lifts and race.tick and race.deadline - race.tick <= lifts[0]):
                del lifts[:1]
                self.tap("space")
                continue
            turns_back = route and player.cell != player.target and route[0] == player.heading ^ 2
            barred = not route or not can_step(race.arena, 0, player.target, route[0])
            may_slide = player.cell != player.target and race.cells[player.target] == ICE
            if barred or turns_back or may_slide or race.steering.players[who].taps:
                self.wait()
            else:
                self.tap(keys[route.pop(0)])
        self.wait_until(lambda: race.result or heat.awaits_lift)
        if not race.result:
            self.tap("space")
        self.wait_until(lambda: race.result)

    def win(self):
        heat = self.screen.heat
        if heat.course.dead:
            self.wait_for_start()
            self.tap("space")
        elif heat.cursors and len(heat.pilots) == 1:
            # A perfect player sets no block unless it must, and would never finish the lesson on blocks.
            given = good_plays(heat.course, 1)[0].blocks if heat.round.lesson == "block" else ()
            plan = perfect(replace(heat.course, engine=adaptive), random.Random(0), given)
            self.set_blocks(plan.blocks)
            self.run(plan.route, lifts=plan.lifts)
        else:
            self.run(heat.course.best.route)

    def next_heat(self):
        """Or whatever ends the run. A perk that is offered on the way is taken."""
        screen = self.app.screens[-2] if isinstance(self.screen, PerkScreen) else self.screen
        heat = screen.heat

        def has_moved_on():
            if heat.since_finish > to_ticks(2):
                self.app.compute(int).result()  # Frames run far ahead of the clock, and so of the next heats.
            return self.screen is not screen or screen.heat is not heat

        self.sit_out(has_moved_on)
        while isinstance(self.screen, PerkScreen):
            self.wait(0.5)
            self.tap("return")
            self.sit_out(has_moved_on)

    def lose(self):
        """Turn to the wall behind the start, which counts as a first move, and stay there."""
        heat = self.screen.heat
        if heat.cursors:
            self.set_blocks([])
        self.wait_for_start()
        self.tap("left")
        self.sit_out(lambda: heat.race.result)

    def lose_run(self):
        while isinstance(self.screen, RaceScreen):
            self.lose()
            self.next_heat()

    def go_home(self):
        if len(self.app.screens) > 1:
            self.app.dismiss(self.app.screens[1])
        if self.app.screens and isinstance(self.screen, TitleScreen):
            self.screen.menu = self.screen.front
        self.wait()

    def close(self):
        self.app.close()
