"""On a Mac, Command stands for Ctrl: in the keys, the hints, the help and every message."""

import ast
from pathlib import Path

import pygame
import pytest

import take0.screens
from take0.keys import SCANCODES
from take0.ui.input import keyboard, labels
from take0.ui.input.bindings import Anywhere, Charts, Editor, Menu
from take0.ways.free import FreePlay


@pytest.fixture(params=[True, False], ids=["mac", "other"])
def is_mac(request, monkeypatch):
    for module in (keyboard, labels):
        monkeypatch.setattr(module, "IS_MAC", request.param)
    return request.param


def pressed(scancode, mod=0):
    return keyboard.key_from(pygame.Event(pygame.KEYDOWN, key=0, scancode=scancode, mod=mod), 0)


def test_command_is_ctrl_and_the_windows_key_is_not(is_mac):
    assert pressed(SCANCODES["s"], pygame.KMOD_LCTRL).asks_for(Menu.SAVE)
    assert pressed(SCANCODES["s"], pygame.KMOD_LGUI).asks_for(Menu.SAVE) == is_mac
    assert (pressed(pygame.KSCAN_LGUI).place == "lctrl") == is_mac  # the editor's clicks and wheel go by this


def test_labels_name_the_systems_keys_but_none_that_macos_keeps(is_mac):
    named = [str(Editor.UNDO), labels.shortcut_label(Anywhere.FULLSCREEN.keys[1])]
    assert named == (["Cmd+Z", "Option+Enter"] if is_mac else ["Ctrl+Z", "Alt+Enter"])
    assert (str(Charts.NEXT), str(Charts.VERSIONS)) == ("Ctrl+Tab", "Ctrl+H")


def test_the_help_shows_them(driver, drawn, is_mac):
    driver.program.preferences.change(calibration_asked=True)
    driver.program.open_menu(FreePlay())
    driver.press("enter", "f1")
    driver.wait(40)
    assert ("Cmd+O" in drawn, "Ctrl+O" in drawn) == (is_mac, not is_mac)


def test_no_message_spells_out_a_ctrl_shortcut():
    """Put the action in the sentence instead: f"{Editor.UNDO} undoes it."."""
    spelled = [
        f"{path.name}:{node.lineno}"
        for path in Path(take0.screens.__file__).parent.rglob("*.py")
        if "Ctrl+" in (source := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant) and "Ctrl+" in str(node.value)
    ]
    assert not spelled
