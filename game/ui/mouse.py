"""Reading mouse events."""

from collections.abc import Sequence

import pygame
from pygame import Rect
from pygame.event import Event


def is_click(event: Event) -> bool:
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT


def pointed_at(event: Event, areas: Sequence[Rect]) -> int | None:
    """Which of `areas` the event moves over or clicks in."""
    if event.type != pygame.MOUSEMOTION and not is_click(event):
        return None
    return next((number for number, area in enumerate(areas) if area.collidepoint(event.pos)), None)
