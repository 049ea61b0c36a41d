"""A display and a sound server of the check's own: their pixels and samples, and real keys."""

import os
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from take0.ui import theme

_WIDTH, _HEIGHT = 1400, 860  # room for the window's frame
_LOGO_PIXELS = 1200  # the menu's pink 0 has more, and the icon in a title bar far fewer
_RECORDING_HZ = 8000
_AUDIBLE = 0.01  # of full scale


class Failed(Exception):
    """The build didn't do what it should."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


def wait_for(what: str, condition: Callable[[], object], limit_s: float = 180, step_s: float = 0.05) -> None:
    end_s = time.monotonic() + limit_s
    while not condition():
        expect(time.monotonic() < end_s, f"waited {limit_s} s for {what}")
        time.sleep(step_s)


class Desk:
    """Xvfb, openbox and PulseAudio, until `stack` closes. Their files are in `folder`."""

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        def start(*command: str | Path) -> subprocess.Popen[bytes]:
            process = subprocess.Popen(
                command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        socket, self._recording = folder / "pulse", folder / "recording"
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
        self.environment |= {"XDG_RUNTIME_DIR": str(folder / "run"), "PULSE_SERVER": f"unix:{socket}"}
        (folder / "run").mkdir(0o700)
        modules = ("module-null-sink", f"module-native-protocol-unix auth-anonymous=1 socket={socket}")
        start("pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules))
        size = f"{_WIDTH}x{_HEIGHT}x24"
        server = start("Xvfb", "-displayfd", "1", "-screen", "0", size, "-fbdir", folder, "-noreset")
        self.environment["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
        start("openbox")
        dump = np.memmap(folder / "Xvfb_screen0", mode="r")  # the XWD format: a header, a palette, the pixels
        header_bytes, *_, colors = struct.unpack_from(">20I", dump)
        self._pixels = dump[header_bytes + 12 * colors :].view("<u4").reshape(_HEIGHT, _WIDTH)
        wait_for("the sound server", socket.exists)

    def shows_menu(self) -> bool:
        corner = self._pixels[: _HEIGHT // 3, : _WIDTH // 2] & 0xFFFFFF
        return np.count_nonzero(corner == int.from_bytes(bytes(theme.PINK))) > _LOGO_PIXELS

    def is_empty(self) -> bool:
        return np.count_nonzero(self._pixels[::8, ::8] & 0xFFFFFF) < 20  # the pointer is there

    def press(self, *keys: str) -> None:
        subprocess.run(["xdotool", "key", "--delay", "60", *keys], env=self.environment, check=True)

    def save(self, path: Path) -> None:
        Image.frombytes("RGB", (_WIDTH, _HEIGHT), self._pixels.tobytes(), "raw", "BGRX").save(path)

    @contextmanager
    def recording(self) -> Iterator[None]:
        command = [
            "parec",
            "--device=null.monitor",
            "--latency-msec=100",
            "--format=float32le",
            "--channels=1",
        ]
        with (
            self._recording.open("wb") as file,
            subprocess.Popen(
                [*command, f"--rate={_RECORDING_HZ}"], env=self.environment, stdout=file
            ) as parec,
        ):
            try:
                yield
            finally:
                parec.terminate()

    def heard_s(self) -> float:
        """How much of the last recording had sound, counted in tenths of a second."""
        samples, tenth = np.fromfile(self._recording, "<f4"), _RECORDING_HZ // 10
        tenths = samples[: len(samples) // tenth * tenth].reshape(-1, tenth)
        return np.count_nonzero(np.abs(tenths).max(axis=1) > _AUDIBLE) / 10
