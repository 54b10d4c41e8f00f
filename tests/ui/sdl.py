"""Devices made inside SDL itself. An event posted from Python skips the conversion in which pygame can fail."""

import ctypes
import struct

import pygame

from game.ui.sdl import sdl

_GAME_CONTROLLER, _AXES, _BUTTONS = 1, 6, 15
_EVENT_BYTES = 56

sdl.SDL_strdup.restype = sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons", "hats", "vendor", "product", "_")),
        ("masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


class VirtualPad:
    def __init__(self, model, usb_id=(0, 0)):
        self._description = _Description(1, _GAME_CONTROLLER, _AXES, _BUTTONS, 0, *usb_id, name=model.encode())
        self.plug_in()

    def plug_in(self):
        index = sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(self._description))
        assert index >= 0, pygame.get_error()
        self._instance_id = sdl.SDL_JoystickGetDeviceInstanceID(index)

    def pull_out(self):
        for index in reversed(range(sdl.SDL_NumJoysticks())):
            if sdl.SDL_JoystickGetDeviceInstanceID(index) == self._instance_id:
                sdl.SDL_JoystickDetachVirtual(index)

    def set_button(self, button, down):
        joystick = sdl.SDL_JoystickFromInstanceID(self._instance_id)
        assert joystick, "the game has not opened this pad"
        sdl.SDL_JoystickSetVirtualButton(ctypes.c_void_p(joystick), button, down)


def drop(kind, content: bytes):
    """Drop a file's name or some text on the window. pygame frees the copy."""
    event = struct.pack("IIP", kind, 0, sdl.SDL_strdup(content))
    assert sdl.SDL_PushEvent(event.ljust(_EVENT_BYTES, b"\0")) == 1
