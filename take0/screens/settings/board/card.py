"""The picture beside the board's settings: who is signed in where, and what waits."""

from take0.online.account import Account
from take0.online.address import exposes_password, short
from take0.online.bests import BestsUpload
from take0.online.courier import Courier
from take0.screens.standings import draw_podium
from take0.ui import theme, widgets
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Color

_BOX = (744, 84, 496, 572)
_LEFT, _WIDTH = 780, 424
_OFFERS = (
    ("Every chart has a board", "So do the event and the crypt."),
    ("Race your friends", "Watch any run on a board, or play against its ghost."),
    ("Only runs are sent", "Notes and key presses, never a song or a picture."),
)


def draw_invitation(canvas: Canvas) -> None:
    canvas.panel(_BOX, theme.PANEL, 14, theme.EDGE)
    draw_podium(canvas, 992, 220)
    canvas.text("Play with your friends", 992, 264, 30, theme.WHITE, "BoldItalic", "center")
    for row, (title, text) in enumerate(_OFFERS):
        y = 340 + 84 * row
        canvas.dot(_LEFT + 5, y, 5, theme.CYAN)
        canvas.text(title, _LEFT + 22, y, 19, theme.WHITE, "Bold")
        canvas.paragraph(text, (_LEFT + 22, y + 16, _WIDTH - 22, 46), 16)
    canvas.text("Nothing is sent until you sign in.", 992, 620, 16, theme.FAINT, align="center")


def draw_account(canvas: Canvas, account: Account, courier: Courier) -> None:
    canvas.panel(_BOX, theme.PANEL, 14, theme.EDGE)
    canvas.panel((_LEFT, 120, 88, 88), theme.faded(theme.CYAN, 0.12), 44, theme.CYAN)
    canvas.text(account.name[:1].upper(), _LEFT + 42, 164, 46, theme.CYAN, "BoldItalic", "center")
    canvas.text(account.name, _LEFT + 110, 148, 34, theme.WHITE, "BoldItalic", width=_WIDTH - 110)
    canvas.text(short(account.address), _LEFT + 110, 186, 17, theme.MUTED, width=_WIDTH - 110)
    label, color, about = _connection(courier)
    right = _LEFT + widgets.chip(canvas, label, _LEFT, 248, color, 15)
    if exposes_password(account.address):
        widgets.chip(canvas, "NOT ENCRYPTED", right + 8, 248, theme.ORANGE, 15)
    canvas.paragraph(about, (_LEFT, 274, _WIDTH, 92), 16)
    canvas.fill((_LEFT, 376, _WIDTH, 1), theme.EDGE)
    widgets.caption(canvas, "Runs that wait", _LEFT, 404)
    canvas.digits(f"{courier.waiting:,}", _LEFT, 448, 48, theme.GOLD if courier.waiting else theme.FAINT)
    note = "They are safe on this computer." if courier.waiting else "Nothing is left to send."
    canvas.text(note, _LEFT + _WIDTH, 452, 16, theme.MUTED, align="right")
    canvas.fill((_LEFT, 496, _WIDTH, 1), theme.EDGE)
    widgets.caption(canvas, "Earlier bests", _LEFT, 524)
    _draw_upload(canvas, courier.upload)


def _connection(courier: Courier) -> tuple[str, Color, str]:
    """A label, its colour and a sentence."""
    if courier.needs_sign_in:
        return (
            "SIGNED OUT",
            theme.ORANGE,
            "The board has signed you out. Your runs wait until you sign in again.",
        )
    if courier.error:
        if courier.is_banned:
            return "SHUT OUT", theme.RED, courier.error.brief
        return "BUSY" if courier.is_board_busy else "OFFLINE", theme.ORANGE, courier.error.brief
    if not courier.has_answered:
        return "CONNECTING", theme.MUTED, ""
    return "ONLINE", theme.GREEN, "Each ranked run is posted as you finish it."


def _draw_upload(canvas: Canvas, upload: BestsUpload | None) -> None:
    if upload is None:
        about = "Runs from before you signed in stay here until you post them."
        canvas.paragraph(about, (_LEFT, 546, _WIDTH, 46), 16)
        return
    canvas.text(f"{upload.done:,} of {upload.total:,}", _LEFT + _WIDTH, 524, 17, theme.CYAN, "Bold", "right")
    widgets.meter(canvas, (_LEFT, 548, _WIDTH, 8), upload.done / upload.total)
    canvas.paragraph(upload.summary, (_LEFT, 572, _WIDTH, 68), 16)
