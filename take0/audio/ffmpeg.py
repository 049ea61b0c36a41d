"""Finding ffmpeg, and telling the player how to get it."""

import shutil
import sys
import warnings

from take0.files.bundled import program_folder
from take0.files.errors import Take0Error

_HOW_TO_GET = {
    "win32": 'type "winget install Gyan.FFmpeg" in a terminal and restart Take 0',
    "darwin": 'type "brew install ffmpeg" in a terminal',
}
_HOW_TO_GET_ELSEWHERE = 'install the package, as in "sudo apt install ffmpeg"'
_MAC_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")  # not on the PATH that Finder gives


def find_ffmpeg() -> str:
    """The program's path. One beside a build comes first, also in the folder that its download unpacks to."""
    with warnings.catch_warnings(action="ignore"):  # pydub warns on import where ffmpeg is missing
        from pydub import AudioSegment
    places = [str(AudioSegment.converter)]
    if sys.platform == "darwin":
        places += [f"{folder}/ffmpeg" for folder in _MAC_FOLDERS]
    advice = _HOW_TO_GET.get(sys.platform, _HOW_TO_GET_ELSEWHERE)
    if beside := program_folder():
        name = "ffmpeg.exe" if sys.platform == "win32" else "ffmpeg"
        own = [beside / name, *beside.glob(f"ffmpeg*/{name}"), *beside.glob(f"ffmpeg*/bin/{name}")]
        places = [*map(str, own), *places]
        advice += f", or put {name} beside the game"
    if found := next(filter(None, map(shutil.which, places)), None):
        return found
    raise Take0Error(
        f"it is damaged, or isn't MP3, Ogg, Opus, FLAC or WAV. Other formats need ffmpeg: {advice}"
    )
