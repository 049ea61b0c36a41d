"""An osu! skin that is dropped on the window is converted and put on, whichever screen is open."""

from pathlib import Path

from take0.files.errors import Take0Error
from take0.files.names import suffix_of
from take0.store.settings.preferences import Preferences
from take0.store.skins import OSU_SKIN, Skins
from take0.ui.app import App
from take0.ui.widgets.jobs import run_job


def take_skins(app: App, skins: Skins, preferences: Preferences, paths: list[Path]) -> list[Path]:
    """Returns the paths that are left for the screen. Those that came with a skin are dropped again after it."""
    skin = next((path for path in paths if suffix_of(path) == OSU_SKIN), None)
    if skin is None:
        return paths
    if any(screen.realtime for screen in app.screens):
        app.toasts.show("A skin can be added from any menu, but not while music is being timed.")
        return [path for path in paths if suffix_of(path) != OSU_SKIN]
    rest = [path for path in paths if path != skin]

    def put_on(added: tuple[Path, list[Take0Error]]) -> None:
        folder, faults = added
        preferences.change(skin=folder.name)
        app.toasts.show(f"The skin {folder.name} is on. Change it under Your playfield, in Settings.")
        if faults:
            app.warn(f"Part of it was left out. {faults[0].brief}")
        app.drop(rest)

    def pass_over(error: Take0Error) -> None:
        app.warn(error.brief)
        app.drop(rest)

    failed = pass_over if rest else None
    run_job(app, "Converting the skin", lambda _: skins.add_osk(skin), put_on, failed, cancellable=False)
    return []
