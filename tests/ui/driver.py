"""Plays the real loop with posted events, as a person would."""

import random

import pygame

from game.ui.buttons import scancodes
from game.ui.launch import start_app
from game.ui.layout import CANVAS
from game.ui.menus.title import TitleScreen

ARROWS = ("right", "down", "left", "up")  # By heading.


class Driver:
    def __init__(self, first_screen=TitleScreen):
        random.seed(0)  # The game's fresh seeds, so that every run of a test meets the same mazes.
        self.app = start_app()
        self.app.seconds_to_block = None  # So that a level opens on the same frame, however busy the machine.
        pygame.event.clear()
        if first_screen:
            self.app.push(first_screen(self.app))
            self.wait()

    @property
    def screen(self):
        return self.app.top

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def wait(self, seconds=1 / 60):
        for _ in range(round(seconds * 60)):
            self.app.frame()

    def wait_until(self, condition, seconds=120):
        for _ in range(seconds * 60):
            if condition():
                return
            self.app.frame()
        raise AssertionError(f"still on {self.screen} after {seconds} s")

    def wait_for(self, screen_type):
        self.wait_until(lambda: isinstance(self.screen, screen_type))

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
        """Move down the menu to `label`."""
        menu = self.screen.menu
        labels = [item.label for item in menu.items]
        self.tap(*["down"] * ((labels.index(label) - menu.index) % len(labels)))

    def choose(self, label):
        self.point_at(label)
        self.tap("return")

    def run(self, route, keys=ARROWS):
        """Wait for the signal, tap out `route`, and wait for the race to end."""
        heat = self.screen.heat
        self.wait_until(lambda: heat.running)
        self.tap(*(keys[heading] for heading in route))
        self.wait_until(lambda: heat.race.result)

    def win(self):
        course, heat = self.screen.heat.course, self.screen.heat
        if course.dead:
            self.wait_until(lambda: heat.running)
            self.tap("space")
        else:
            self.run(course.best.route)

    def go_home(self):
        if len(self.app.screens) > 1:
            self.app.dismiss(self.app.screens[1])
        self.wait()

    def close(self):
        self.app.close()
