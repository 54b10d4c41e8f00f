"""Reading SDL's queue, around the events that pygame fails to convert.

One such event makes `pygame.event.get` raise `SystemError`, and lose all the others that it had taken.
"""

import os
from collections.abc import Sequence

import pygame
from pygame import Rect
from pygame.event import Event

# The game uses neither event. pygame fails on a joystick that left before its arrival was read, and on text that is not
# UTF-8. They cannot simply be blocked, since SDL derives a gamepad's removal from the joystick's.
_DISCARDED = pygame.JOYDEVICEREMOVED, pygame.DROPTEXT


def read_events() -> list[Event]:
    """All that has happened since the last call, with dropped files last."""
    events = pygame.event.get(exclude=(*_DISCARDED, pygame.DROPFILE))
    pygame.event.clear(_DISCARDED, pump=False)
    while pygame.event.peek(pygame.DROPFILE, pump=False):
        events.append(_next_dropped_file())
    return events


def _next_dropped_file() -> Event:
    try:
        return pygame.event.poll()
    except SystemError as error:
        if not isinstance(error.__cause__, UnicodeDecodeError):
            raise
        # pygame decodes every file name as UTF-8. The bytes of any other name survive only in the exception.
        return Event(pygame.DROPFILE, file=os.fsdecode(error.__cause__.object))


def is_click(event: Event) -> bool:
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT


def pointed_at(event: Event, areas: Sequence[Rect]) -> int | None:
    """Which of `areas` the event moves over or clicks in."""
    if event.type != pygame.MOUSEMOTION and not is_click(event):
        return None
    return next((number for number, area in enumerate(areas) if area.collidepoint(event.pos)), None)
