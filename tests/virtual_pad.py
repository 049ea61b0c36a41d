"""A controller made of SDL's virtual joystick, so that SDL itself sends the events."""

import ctypes
import sys

import pygame

# In the order in which SDL numbers the buttons and axes of a virtual pad.
BUTTONS = [
    "a",
    "b",
    "x",
    "y",
    "back",
    "guide",
    "start",
    "ls",
    "rs",
    "lb",
    "rb",
    "up",
    "down",
    "left",
    "right",
]
LEFT_X, LEFT_Y, LEFT_TRIGGER = 0, 1, 4
_GAMEPAD, _ARCADE_STICK = 1, 3


class VirtualPad:
    """A pad that SDL has a mapping for or, if it is `numbered`, a controller with a hat that it hasn't."""

    def __init__(self, driver, numbered=False, rests=()):
        self.driver = driver
        self.sdl = sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # a test's window has no focus
        driver.app.pads.start()
        shape = (_ARCADE_STICK, 3, 12, 1) if numbered else (_GAMEPAD, 6, len(BUTTONS), 0)
        self.index = sdl.SDL_JoystickAttachVirtual(*shape)
        self.handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(self.index))
        for axis, value in enumerate(rests):
            sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, round(value * 32767))
        if rests:  # SDL takes an axis's rest from its value at opening
            sdl.SDL_JoystickClose(self.handle)
            pygame.event.clear(pygame.JOYAXISMOTION, pump=False)
            self.handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(self.index))
        driver.wait()

    def button(self, button, down):
        """By name, or by its number from 1."""
        index = BUTTONS.index(button) if button in BUTTONS else button - 1
        self.sdl.SDL_JoystickSetVirtualButton(self.handle, index, down)
        self.driver.step()

    def press(self, *buttons):
        for button in buttons:
            self.button(button, True)
            self.button(button, False)
            self.driver.wait()

    def hat(self, bits):
        self.sdl.SDL_JoystickSetVirtualHat(self.handle, 0, bits)
        self.driver.step()

    def axis(self, axis, *values):
        for value in values:
            self.sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, round(value * 32767))
            self.driver.step()

    def pull_out(self):
        if self.handle:
            self.sdl.SDL_JoystickDetachVirtual(self.index)
            self.sdl.SDL_JoystickClose(self.handle)
            self.handle = None
            self.driver.step()
