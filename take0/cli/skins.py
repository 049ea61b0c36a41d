"""The commands for skins."""

from pathlib import Path

from take0.cli.program import warn
from take0.files.errors import Take0Error
from take0.formats.skin import read_skin
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile
from take0.store.skins import Skins

_EXPORT_SIZE = (1920, 1080)


def _skins() -> Skins:
    return Skins(Paths.from_environment(), warn)


def list_skins() -> None:
    skins = _skins()
    for name in skins.names:
        print(f"{name}: {skins.path(name)}")
        try:
            faults = read_skin(skins.path(name)).faults
        except Take0Error as error:
            faults = (error,)
        for fault in faults:
            warn(fault)


def skin_named(typed: str) -> str:
    """The setting's value for a name as it was typed."""
    return "" if typed.lower() in ("", "none") else _skins().path(typed).name


def add_skin(path: Path, file: SettingsFile) -> None:
    folder, faults = _skins().add_osk(path)
    for fault in faults:
        warn(fault)
    _put_on(folder, file)


def new_skin(name: str, look: str, file: SettingsFile) -> None:
    from take0.playfield.picture_skin import files_of  # the other commands need no pygame
    from take0.playfield.skins import SKINS
    from take0.ui.render.window import unseen_canvas

    if look not in SKINS:
        raise Take0Error(f'there is no look "{look}"; the looks are {", ".join(SKINS)}')
    _put_on(_skins().add(name, files_of(look, unseen_canvas(_EXPORT_SIZE))), file)


def _put_on(folder: Path, file: SettingsFile) -> None:
    file.change(skin=folder.name)
    print(f"The skin {folder.name} is on: {folder}")
