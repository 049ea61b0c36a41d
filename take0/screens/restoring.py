"""Bringing back lost scores from the game's own backups."""

from take0.store.profile import Profile
from take0.store.profile.backup import restore
from take0.store.profile.scores_file import run_count
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import Choice, Dialog, tell
from take0.ui.widgets.jobs import run_job


def offer_restore(app: App, profile: Profile) -> None:
    """Ask whether to add the newest backup's scores, after a loss."""
    backups = profile.file.backups
    if not (copies := backups.copies()):
        return
    message = (
        "The file with your scores was damaged or lost, so some may be missing. "
        f"The newest backup is from {copies[0].made:%Y-%m-%d at %H:%M}. "
        "Restoring adds what is missing, and takes nothing away."
    )
    choices = [
        Choice("Restore my scores", lambda: restore_scores(app, profile)),
        Choice("Ask me next time", action=Menu.BACK),
        Choice("Go on without them", profile.file.decline_restore),
    ]
    app.push(Dialog(app, "Restore your scores?", message, choices, theme.ORANGE))


def restore_scores(app: App, profile: Profile) -> None:
    def done(added: int) -> None:
        if not profile.file.backups.copies():
            tell(app, "No backup yet", "The game makes one each time you quit after playing.")
        else:
            news = f"{run_count(added)} came back." if added else "No run was missing."
            tell(app, "Restored", f"{news} You have all that the backups have.", theme.GREEN)

    run_job(app, "Restoring", lambda _: restore(profile), done, cancellable=False)
