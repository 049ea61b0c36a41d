"""A player's machine with no Python: a build unpacked in an awkward folder, and ways to start it."""

import hashlib
import os
import shutil
import ssl
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from take0.store.paths import PORTABLE_FOLDER, Paths
from take0.store.settings.file import SettingsFile
from tools.build import CHECKOUT
from tools.build.check.desk import Desk, Failed, wait_for
from tools.wine import DISABLED_PARTS, Wine, windows_path

Word = str | Path
_DESKTOP_TOOLS = ("fc-list", "nice")  # all that is on the PATH; pygame finds fonts with the first
_ROOTS_KEY = "HKLM\\Software\\Microsoft\\SystemCertificates\\Root\\Certificates\\"
_THUMBPRINT_PROPERTY, _CERTIFICATE_PROPERTY = 3, 32
_START_GAME = "import sys; from take0.cli.play import main; sys.exit(main())"


class Linux:
    """The build is made portable, so all that it stores is in `data`."""

    suffix = ""

    def __init__(self, stack: ExitStack, root: Path, archive: Path, pictures: Path | None) -> None:
        self.root, self.pictures = root, pictures
        self.desk = Desk(stack, root)
        self.files = root / "내 노래 and charts"
        self.files.mkdir()
        shutil.unpack_archive(archive, root / "리듬 게임 (new)")
        [self.folder] = (root / "리듬 게임 (new)").iterdir()
        self.data = self.folder / PORTABLE_FOLDER
        self.data.mkdir(exist_ok=True)
        settings = SettingsFile(Paths.under(self.data))
        settings.change(calibration_asked=True, ruleset_asked=True)  # so that no question covers the menu
        (root / "bin").mkdir()
        for tool in _DESKTOP_TOOLS:
            (root / "bin" / tool).symlink_to(shutil.which(tool))
        self.environment = self.desk.environment | {"PATH": str(root / "bin")}

    def spelled(self, word: Word) -> str:
        """A path as this machine's programs know it. Other words stay as they are."""
        return str(word)

    def command(self, *words: Word) -> list[str]:
        return [*map(self.spelled, words)]

    def run(
        self, program: str, *words: Word, typed: str = "", **variables: Word
    ) -> subprocess.CompletedProcess[str]:
        """Run a command as a script does, through pipes."""
        command = self.command(self.folder / (program if "." in program else program + self.suffix), *words)
        environment = self.environment | {name: self.spelled(value) for name, value in variables.items()}
        return subprocess.run(
            command,
            env=environment,
            cwd=self.files,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )

    def output(self, program: str, *words: Word) -> str:
        result = self.run(program, *words)
        if result.returncode:
            raise Failed(f"{program} {words[0]} ended with {result.returncode}: {result.stderr}")
        return result.stdout

    def clicked(self, program: str, *dropped: Path) -> list[str]:
        """The command with which the desktop starts a program."""
        return self.command(self.folder / program, *dropped)

    def installed_game(self) -> tuple[list[str], dict[str, str]]:
        """Install the checkout as a package. Returns its command and variables, for the same data."""
        return [sys.executable, "-c", _START_GAME], {
            "PYTHONPATH": str(self._install()),
            "TAKE0_HOME": str(self.data),
        }

    def trust(self, certificate: Path) -> None:
        """Make it one of this machine's root certificates."""
        self.environment["SSL_CERT_FILE"] = str(certificate)

    @contextmanager
    def window(
        self, command: list[str], piped: bool = False, **variables: str
    ) -> Iterator[subprocess.Popen[bytes]]:
        """Start a program, and end it with the block."""
        stream = subprocess.PIPE if piped else subprocess.DEVNULL
        environment = self.environment | variables
        with subprocess.Popen(
            command, env=environment, cwd=self.files, stdin=subprocess.DEVNULL, stdout=stream, stderr=stream
        ) as process:
            try:
                yield process
            except Failed:
                self.picture("failed")
                raise
            finally:
                for child in self.processes():
                    with suppress(ProcessLookupError):
                        os.kill(int(child.name), 9)
                wait_for("the window to go", self.desk.is_empty)

    def processes(self, naming: str = "take0") -> list[Path]:
        """The /proc folders of the programs that were started here: only they work in `files`."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if (process / "cwd").samefile(self.files) and naming.encode() in (
                    process / "cmdline"
                ).read_bytes():
                    found.append(process)
        return found

    def picture(self, name: str) -> None:
        if self.pictures:
            self.pictures.mkdir(parents=True, exist_ok=True)
            self.desk.save(self.pictures / f"{type(self).__name__.lower()}-{name}.png")

    def _install(self) -> Path:
        target = self.root / "installed"
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, CHECKOUT],
            check=True,
            capture_output=True,
        )
        return target


class Windows(Linux):
    """A new Wine prefix. `wine` only lends its Python, to time the installed package."""

    suffix = ".com"

    def __init__(
        self, stack: ExitStack, root: Path, archive: Path, pictures: Path | None, wine: Wine
    ) -> None:
        super().__init__(stack, root, archive, pictures)
        self._python = wine.python
        self.environment |= {
            "PATH": os.environ["PATH"],  # for Wine itself; Windows programs get the prefix's own
            "WINEPREFIX": str(root / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"{DISABLED_PARTS};ucrtbase=n,b",
        }
        (root / "prefix").mkdir()
        stack.callback(subprocess.run, ["wineserver", "--kill"], env=self.environment)
        for command in (
            ["wineserver", "--persistent"],
            ["wine", "wineboot", "--init"],
            ["wine", "winecfg", "-v", "win10"],
        ):
            subprocess.run(
                command,
                env=self.environment,
                check=True,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        # numpy needs `crealf`, which Windows' C library has and Wine 8's lacks.
        c_library = root / "prefix" / "drive_c" / "windows" / "system32" / "ucrtbase.dll"
        c_library.unlink()
        shutil.copy(wine.base_python.with_name("ucrtbase.dll"), c_library)

    def spelled(self, word: Word) -> str:
        return windows_path(word) if isinstance(word, Path) else word

    def command(self, *words: Word) -> list[str]:
        return ["wine", *map(self.spelled, words)]

    def clicked(self, program: str, *dropped: Path) -> list[str]:
        """`start` gives it no console and no streams, as Explorer doesn't."""
        return self.command("start", "/wait", self.folder / f"{program}.exe", *dropped)

    def installed_game(self) -> tuple[list[str], dict[str, str]]:
        variables = {"PYTHONPATH": windows_path(self._install()), "TAKE0_HOME": windows_path(self.data)}
        return self.command(
            "start", "/wait", self._python.with_name("pythonw.exe"), "-c", _START_GAME
        ), variables

    def trust(self, certificate: Path) -> None:
        """The registry has each root under its thumbprint, as a list of properties."""
        encoded = ssl.PEM_cert_to_DER_cert(certificate.read_text())
        thumbprint = hashlib.sha1(encoded).digest()
        properties = {_THUMBPRINT_PROPERTY: thumbprint, _CERTIFICATE_PROPERTY: encoded}
        blob = b"".join(struct.pack("<3I", kind, 1, len(value)) + value for kind, value in properties.items())
        words = ("reg", "add", _ROOTS_KEY + thumbprint.hex().upper(), "/v", "Blob", "/t", "REG_BINARY")
        command = self.command(*words, "/d", blob.hex(), "/f")
        subprocess.run(command, env=self.environment, check=True, capture_output=True)
