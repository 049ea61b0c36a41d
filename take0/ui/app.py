"""The loop: dates events as they arrive, hands them to the top screen, and draws when a frame is due."""

import gc
import math
import sys
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import pygame

from take0.ui import theme
from take0.ui.input.bindings import Anywhere
from take0.ui.input.commands import Command, command_for
from take0.ui.input.keyboard import Key, key_from, layout_labels
from take0.ui.input.pads import MOVES, PLACE_LABELS, Pads
from take0.ui.input.tapping import Tapping
from take0.ui.input.text import InputMethod
from take0.ui.render.canvas import Hotspot, contains
from take0.ui.render.fonts import Fonts
from take0.ui.render.picture import Picture
from take0.ui.render.window import Window
from take0.ui.screen import Screen
from take0.ui.widgets.help import HelpScreen
from take0.ui.widgets.toasts import Toasts

STALL_S = 0.25  # a longer gap between two looks at the events is a stall, not a slow frame

_STALLED = pygame.USEREVENT  # the event that stands for one
_DEAF_AFTER_STALL_S = 0.3
# Windows waits for the GIL in whole milliseconds, so with less than one a waiting thread would spin.
_SWITCH_INTERVAL_S = 0.001 if sys.platform == "win32" else 0.0005
_POLL_S = 0.0002
_MENU_FRAME_S = 1 / 60
_IDLE_S = 0.012
_REPEAT_AFTER_S = 0.35
_REPEAT_EVERY_S = 0.045
_QUIET_EVENTS = (pygame.MOUSEMOTION, pygame.KEYDOWN, pygame.KEYUP)  # no reason to redraw all of a live screen


def tune_interpreter() -> None:
    sys.setswitchinterval(_SWITCH_INTERVAL_S)  # neither the sound nor a frame may wait long for a busy thread
    gc.freeze()  # collections need not walk every module
    gc.set_threshold(10_000, 5, 200)  # and a full one, which walks a large library, is rare


class App:
    """The stack of screens, and the loop that runs the top one."""

    def __init__(self, window: Window, now: Callable[[], float] = time.perf_counter) -> None:
        self.window = window
        self.now = now
        self.fonts = Fonts()
        self.canvas = window.new_canvas(self.fonts, self.poll)
        self.toasts = Toasts(now)
        self.screens: list[Screen] = []
        self.frame_cap = 120
        self.stall_s = STALL_S
        self.key_labels = layout_labels() | PLACE_LABELS
        self.pads = Pads()
        self.held: set[str] = set()  # places of the keys that are down
        self.help = Command(Anywhere.HELP, "All keys", self._show_help)
        self.everywhere = [self.help]  # the commands that work on every screen
        self.before_drop: Callable[[list[Path]], list[Path]] = list  # returns those left for the screen
        self.before_frame: Callable[[], object] = lambda: None
        self.on_unplugged: Callable[[], object] = lambda: None
        self._events: deque[tuple[pygame.Event, float]] = deque()
        self._polled_s = self._next_frame_s = now()
        self._deaf_until_s = -math.inf
        self._stale = self._focused = True
        self.tapping = Tapping()
        self._input_method = InputMethod()
        self._repeat: Key | None = None
        self._drag: Hotspot | None = None
        self._dropped: list[Path] = []
        self._below: Picture | None = None

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self._show([*self.screens, screen])

    def pop(self) -> None:
        self._show(self.screens[:-1])

    def replace(self, screen: Screen) -> None:
        self._show([*self.screens[:-1], screen])

    def close(self, screen: Screen) -> None:
        """Close `screen` and all above it."""
        if screen in self.screens:
            self._show(self.screens[: self.screens.index(screen)])

    def quit(self) -> None:
        self._show([])

    def request_quit(self) -> None:
        if all(screen.may_quit() for screen in reversed(self.screens.copy())):
            self.quit()

    def drop(self, paths: list[Path]) -> None:
        """Take files that were dropped on the window, or on the program's icon."""
        if paths := self.before_drop(paths):
            self.top.on_drop(paths)

    def warn(self, text: str) -> None:
        self.toasts.show(text, warning=True)

    def redraw(self) -> None:
        self._stale = True

    def run(self) -> None:
        tune_interpreter()
        self.step()
        self.pads.start()  # after the first frame, since the system may be slow to list its devices
        while self.screens:
            self.step()
            if self.screens and self.top.realtime:
                time.sleep(_POLL_S)
            else:
                until_frame_s = self._next_frame_s - self.now()
                time.sleep(until_frame_s if until_frame_s > 0 else _IDLE_S)

    def step(self) -> None:
        self.poll()
        polled_s = self._polled_s
        while self._events and self.screens:
            self._stop_turntables(self._events[0][1])
            self._deliver(*self._events.popleft())
        self._stop_turntables(polled_s)
        if self.screens and self._repeat and polled_s >= self._repeat.wall_s:
            key = self._repeat
            self._repeat = key._replace(wall_s=polled_s + _REPEAT_EVERY_S)
            if not self.top.realtime:
                self.redraw()
            self.top.on_key(key)
        if not self.screens or polled_s < self._next_frame_s:
            return
        self.before_frame()
        self.top.update(polled_s)
        if self.screens:
            self._input_method.follow(self.top.typing and self._focused, self.canvas.text_field_px)
            self._deliver_composed()
            if self.top.overlay and (below := self._screen_below()) and below.update_covered():
                self._below = None
                self.redraw()
            if self.top.realtime:
                gc.disable()  # a full collection would cost several frames
            else:
                gc.enable()
            if self.toasts.update():
                self.redraw()
            if self._stale or self.top.animating:
                self.draw()
                frame_s = 1 / self.frame_cap if self.top.realtime else _MENU_FRAME_S
                self._next_frame_s = max(self._next_frame_s + frame_s, polled_s + frame_s / 2)

    def poll(self) -> None:
        """Queue the new events. They carry no time, so each is dated midway since the last look."""
        events = pygame.event.get()
        now_s = self.now()
        if now_s - self._polled_s > self.stall_s:
            self._events.append((pygame.Event(_STALLED, ended_s=now_s), self._polled_s))
        self._events.extend((event, (self._polled_s + now_s) / 2) for event in events)
        self._polled_s = now_s

    def draw(self) -> None:
        if not self.window.fits(self.canvas):
            self.canvas = self.window.new_canvas(self.fonts, self.poll)
            self._below = None
            self.redraw()
        canvas, top = self.canvas, self.top
        canvas.pad_buttons = self.pads.buttons()
        canvas.fresh = self._stale or not top.realtime
        self._stale = False
        if top.overlay:
            self._draw_below()
        if canvas.fresh:
            canvas.hotspots = []
        top.draw(canvas)
        below = next((screen for screen in reversed(self.screens) if not screen.overlay), top)
        self.toasts.draw(canvas, (top if below.realtime else below).toast_column)
        self.poll()
        self.window.present(canvas)
        self.poll()

    def _show(self, screens: list[Screen]) -> None:
        if self.screens:
            self.top.leave()
        self.screens = screens
        gc.enable()
        self._below = self._repeat = self._drag = None
        self.redraw()
        self.canvas.hotspots = []
        if screens:
            self.top.enter()

    def _show_help(self) -> None:
        commands = [*self.top.commands(), *self.everywhere]
        self.push(HelpScreen(commands, self.top.help_note, self.pop, self.pads.buttons()))

    def _draw_below(self) -> None:
        canvas = self.canvas
        if self._below is None:
            pointer, canvas.pointer = canvas.pointer, (-1, -1)
            if below := self._screen_below():
                below.draw(canvas)
                canvas.fill(canvas.window, theme.faded(theme.INK, 0.72))
            else:
                canvas.backdrop()
            canvas.pointer = pointer
            self._below = canvas.snapshot()
        canvas.restore(self._below)

    def _screen_below(self) -> Screen | None:
        """The screen that shows behind the overlays."""
        return next((screen for screen in reversed(self.screens) if not screen.overlay), None)

    def _deliver_composed(self) -> None:
        for text, composing in self._input_method.typed():
            self.redraw()
            self.top.on_text(text, composing)

    def _deliver(self, event: pygame.Event, wall_s: float) -> None:
        if event.type == _STALLED:
            self._deliver_stall(event.ended_s)
            return
        if event.type in MOVES:
            self._deliver_pad(event, wall_s)
            return
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and self.pads.in_use:
            self.pads.in_use = None
        if not (self.top.realtime and event.type in _QUIET_EVENTS):
            self.redraw()
        is_taken = self._input_method.takes(event)
        self._deliver_composed()  # a key that ends a composition acts after its text has arrived
        if is_taken:
            return
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self._deliver_key(key_from(event, wall_s))
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._deliver_mouse(event)
            case pygame.MOUSEWHEEL if event.y:
                self.top.on_wheel(event.y, self.canvas.pointer)
            case pygame.TEXTINPUT | pygame.TEXTEDITING if self.top.typing:
                if not self.tapping.goes_on(wall_s):
                    self.top.on_text(event.text, event.type == pygame.TEXTEDITING)
            case pygame.DROPFILE:
                self._dropped.append(Path(event.file))
                if not any(later.type == pygame.DROPFILE for later, _ in self._events):
                    paths, self._dropped = self._dropped, []
                    self.drop(paths)
            case pygame.WINDOWFOCUSLOST:
                self._lose_focus()
            case pygame.WINDOWFOCUSGAINED:
                self._focused = True
                self.top.on_focus_gained()
            case pygame.KEYMAPCHANGED:
                self.key_labels = layout_labels() | PLACE_LABELS
            case pygame.JOYDEVICEADDED:
                for name in self.pads.open_new():
                    self.toasts.show(f"{name or 'A pad'} is plugged in.")
            case pygame.JOYDEVICEREMOVED:
                self._lose_pad(event.instance_id, wall_s)
            case pygame.AUDIODEVICEREMOVED if not event.iscapture:
                self.on_unplugged()
            case pygame.QUIT:
                self.request_quit()

    def _deliver_stall(self, ended_s: float) -> None:
        stalled = self.top
        stalled.on_stall()
        if stalled not in self.screens[-1:]:  # keys pressed at a frozen song are not meant for its pause menu
            self._deaf_until_s = ended_s + _DEAF_AFTER_STALL_S

    def _lose_focus(self) -> None:
        self._focused = False
        self.held.clear()
        self._repeat = None
        self.top.on_focus_lost()

    def _deliver_pad(self, event: pygame.Event, wall_s: float) -> None:
        # SDL releases all that a pad holds before it says that the pad is gone. Pausing first keeps holds alive.
        removals = (later for later, _ in self._events if later.type == pygame.JOYDEVICEREMOVED)
        if any(removal.instance_id == event.instance_id for removal in removals):
            self._lose_pad(event.instance_id, wall_s)
        else:
            self._deliver_pad_keys(self.pads.keys_from(event, wall_s))

    def _lose_pad(self, instance: int, wall_s: float) -> None:
        if (releases := self.pads.remove(instance, wall_s)) is not None:
            self.redraw()
            self.top.on_pad_lost()
            self._deliver_pad_keys(releases)

    def _stop_turntables(self, wall_s: float) -> None:
        while self.pads.still_at_s <= wall_s:
            self._deliver_pad_keys(self.pads.stop_turning())

    def _deliver_pad_keys(self, keys: list[Key]) -> None:
        for key in keys:
            if self.screens and (self._focused or not key.down):  # a pad reports to windows behind others too
                if not self.top.realtime:
                    self.redraw()
                self._deliver_key(key)

    def _deliver_key(self, key: Key) -> None:
        # SDL releases every key as focus goes, and can do so first. Pausing before that keeps holds alive.
        if not key.down and any(later.type == pygame.WINDOWFOCUSLOST for later, _ in self._events):
            self._lose_focus()
        if (
            key.down
            and not self.top.realtime
            and (key.wall_s < self._deaf_until_s or self.tapping.takes(key))
        ):
            return
        if key.down:
            self.held.add(key.place)
            self._repeat = key._replace(wall_s=key.wall_s + _REPEAT_AFTER_S, repeat=True)
        else:
            self.held.discard(key.place)
            if self._repeat and self._repeat.place == key.place:
                self._repeat = None
        if (command := command_for(key, self.everywhere)) and not self.top.claims(key):
            self._repeat = None
            self.redraw()
            command.run()
        else:
            self.top.on_key(key)

    def _deliver_mouse(self, event: pygame.Event) -> None:
        point = self.canvas.pointer = self.canvas.to_layout(event.pos)
        if event.type == pygame.MOUSEMOTION:
            if self._drag:
                self._stale = True
                self._drag.press(point)
        elif event.type == pygame.MOUSEBUTTONUP:
            if event.button == pygame.BUTTON_LEFT:
                self._drag = None
                self.top.on_release()
        elif event.button == pygame.BUTTON_RIGHT:
            self.top.on_right_click(point)
        elif event.button == pygame.BUTTON_LEFT:
            for spot in reversed(self.canvas.hotspots):
                if contains(spot.box, point):
                    self._drag = spot if spot.drags else None
                    spot.press(point)
                    break
