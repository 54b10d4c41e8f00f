"""The gamepads that are plugged in, and which player holds each."""

from dataclasses import dataclass

import pygame
from pygame._sdl2 import controller

from game.ui.input.buttons import PAD_LETTERING
from game.ui.sdl import sdl


@dataclass
class _Pad:
    model: str
    instance_id: int
    lettering: dict[str, str]
    pad: controller.Controller | None  # This is kept because SDL reports a pad's events only while it is open.


class Gamepads:
    """Pads are given to the two sides in turn. An unplugged pad keeps its seat, so that no other pad changes side."""

    def __init__(self) -> None:
        self._seats: list[_Pad] = []

    def side(self, instance_id: int) -> int:
        return next((number % 2 for number, seat in enumerate(self._seats) if seat.instance_id == instance_id), 0)

    def lettering(self, instance_id: int) -> dict[str, str]:
        return next((seat.lettering for seat in self._seats if seat.instance_id == instance_id), {})

    def plug_in(self, device_index: int) -> None:
        try:
            pad = controller.Controller(device_index)
            joystick = pad.as_joystick()
        except (pygame.error, RuntimeError):
            return  # The pad was unplugged before it could be opened.
        lettering = PAD_LETTERING.get(sdl.SDL_GameControllerTypeForIndex(device_index), {})
        arrival = _Pad(joystick.get_guid(), joystick.get_instance_id(), lettering, pad)
        if any(seat.instance_id == arrival.instance_id for seat in self._seats):
            return
        empty = [number for number, seat in enumerate(self._seats) if seat.pad is None]
        if empty:
            # A pad that is plugged back in has a new id, so it is matched to its old seat by model.
            own = (number for number in empty if self._seats[number].model == arrival.model)
            self._seats[next(own, empty[0])] = arrival
        else:
            self._seats.append(arrival)

    def pull_out(self, instance_id: int) -> None:
        for seat in self._seats:
            if seat.instance_id == instance_id:
                seat.pad = None
