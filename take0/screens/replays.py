"""Saving a replay as a file to share."""

from take0.files.errors import Take0Error
from take0.files.names import legal_name, unused
from take0.rules import Replay, save_replay
from take0.store.paths import Paths
from take0.ui.app import App


def export_replay(app: App, paths: Paths, replay: Replay, name: str) -> None:
    path = unused(paths.data / "replays" / f"{legal_name(name)}.json")
    try:
        save_replay(replay, path)
    except Take0Error as error:
        app.warn(error.brief)
    else:
        app.toasts.show(f"Saved as {path}. A friend can drop it on song select.")
