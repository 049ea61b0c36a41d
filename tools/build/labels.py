"""What a system shows of the programs: their icon, names, version and file types."""

from pathlib import Path
from typing import Any

import pygame
from packaging.version import Version
from PIL import Image

from take0 import __version__
from take0.ui.render.icon import icon
from tools.build import PROGRAMS

_WINDOWS_SIDES_PX = (256, 64, 48, 40, 32, 24, 20, 16)
_US_ENGLISH, _UNICODE = 0x0409, 1200


def write_icon(path: Path) -> Path:
    """Write the window's icon as an .ico, .icns or .png."""

    def drawn(side_px: int) -> Image.Image:
        return Image.frombytes(
            "RGBA", (side_px, side_px), pygame.image.tobytes(icon(side_px).surface, "RGBA")
        )

    if path.suffix == ".ico":
        largest, *others = pictures = [drawn(side_px) for side_px in _WINDOWS_SIDES_PX]
        largest.save(path, sizes=[picture.size for picture in pictures], append_images=others)
    else:
        drawn(1024 if path.suffix == ".icns" else 256).save(path)
    return path


def windows_version(program: str) -> Any:
    """What Explorer shows under Properties, and the name in Task Manager."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*Version(__version__).release, 0, 0, 0)[:4]
    texts = {
        "ProductName": "Take 0",
        "FileDescription": PROGRAMS[program],
        "InternalName": program,
        "FileVersion": __version__,
        "ProductVersion": __version__,
        "LegalCopyright": "Free software. See the licences folder.",
    }
    table = info.StringTable(
        f"{_US_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*pair) for pair in texts.items()]
    )
    languages = info.VarFileInfo([info.VarStruct("Translation", [_US_ENGLISH, _UNICODE])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), languages])


def mac_properties() -> dict[str, object]:
    """For Info.plist. macOS hands a file that is dropped on the app to its window."""
    chart = {
        "UTTypeIdentifier": "take0.game.note",
        "UTTypeDescription": "Take 0 chart",
        "UTTypeConformsTo": ["public.data"],
        "UTTypeTagSpecification": {"public.filename-extension": ["note"]},
    }
    ranks = {"Owner": [chart["UTTypeIdentifier"]], "Alternate": ["public.data", "public.folder"]}
    return {
        "CFBundleExecutable": "take0-play",
        "LSApplicationCategoryType": "public.app-category.music-games",
        "NSHighResolutionCapable": True,
        "UTExportedTypeDeclarations": [chart],
        "CFBundleDocumentTypes": [
            {"CFBundleTypeRole": "Viewer", "LSHandlerRank": rank, "LSItemContentTypes": types}
            for rank, types in ranks.items()
        ],
    }
