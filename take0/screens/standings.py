"""A score board in brief, for the screens that show one beside other things."""

from collections.abc import Callable

from take0.crypt.run import CryptRun
from take0.online.answers import Entry, Page
from take0.online.boards import Boards
from take0.online.posts import Outcome
from take0.online.viewing import Fetched, State
from take0.rules.run import Run
from take0.screens.pieces import counted
from take0.ui import theme, widgets
from take0.ui.input.bindings import OnBoard
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, Color
from take0.ways.way import Remark

OWN_FILL = theme.faded(theme.CYAN, 0.16)
ROW_FILL: Color = (255, 255, 255, 10)
_MEDALS: dict[int, Color] = {1: theme.GOLD, 2: (200, 212, 240), 3: (224, 150, 96)}
_HEADING_HEIGHT, _ROW_HEIGHT = 30, 28


def place_color(place: int) -> Color:
    return _MEDALS.get(place, theme.MUTED)


def is_own(entry: Entry, page: Page) -> bool:
    return page.own is not None and entry.run_id == page.own.run_id


def leaders(page: Page, count: int) -> list[Entry]:
    """The first `count` entries. The last gives way to the player's own, if that lies further down."""
    entries = list(page.scores[:count])
    if page.own and not any(is_own(entry, page) for entry in entries):
        entries[count - 1 :] = [page.own]
    return entries


def why_empty(fetched: Fetched[Page]) -> Remark | None:
    """What to say in place of a board that has no entry to show."""
    if fetched.value and fetched.value.scores:
        return None
    if fetched.state is State.UNREACHABLE:
        return "The board can't be reached", theme.ORANGE
    return "No scores yet. Be the first!" if fetched.value else "Loading the board…", theme.MUTED


def place_text(fetched: Fetched[Page]) -> str:
    """The player's place or else the board's size, and whether that is old news."""
    if not (page := fetched.value) or not page.total:
        return ""
    text = f"#{page.own.place:,} of {page.total:,}" if page.own else counted(page.total, "player")
    return f"{text}, offline" if fetched.state is State.UNREACHABLE else text


def draw_sending(
    canvas: Canvas, box: Box, boards: Boards, run: Run | CryptRun, in_event: bool = False
) -> None:
    """Say what became of a run that the player has just finished. A long refusal gets smaller letters."""
    if outcome := boards.outcome_of(run):
        text, color = _sending_remark(boards, outcome, in_event)
    elif isinstance(run, CryptRun) and not run.world.bee.score:
        text, color = "A run with no score isn't sent.", theme.MUTED
    else:
        text, color = "This run isn't ranked, so it isn't sent.", theme.MUTED
    fitting = (size for size in (17, 15, 13) if len(canvas.wrap(text, box[2], size)) * size * 1.4 <= box[3])
    canvas.paragraph(text, box, next(fitting, 11), color)


def _sending_remark(boards: Boards, outcome: Outcome, in_event: bool) -> Remark:
    if outcome.refusal:
        return f"Refused: {outcome.refusal}", theme.ORANGE
    if (placing := outcome.placing) is None:
        return _waiting_remark(boards)
    if placing.event and (in_event or placing.place is None):
        return f"Sent. You are #{placing.event.place:,} of {placing.event.total:,} in the event.", theme.GREEN
    if placing.place is None:
        return "Sent.", theme.GREEN
    place = f"#{placing.place:,} of {placing.total:,}"
    if placing.seed_place:
        return f"Sent. You are #{placing.seed_place:,} on this seed, and {place} of all time.", theme.GREEN
    if placing.is_best:
        return f"This run is {place}.", theme.GREEN
    return f"Sent. Your best is still {place}.", theme.MUTED


def _waiting_remark(boards: Boards) -> Remark:
    courier = boards.courier
    if courier is None or courier.needs_sign_in:
        return "This run waits until you sign in again, in Settings.", theme.ORANGE
    if courier.error is None:
        return "Sending this run…", theme.MUTED
    if courier.is_banned:
        return courier.error.brief, theme.ORANGE
    return "This run is safe here, and goes when the board is back.", theme.ORANGE


def draw_podium(canvas: Canvas, center_x: float, bottom: float) -> None:
    """The picture that stands for boards where there is none to show."""
    steps = ((2, 64, theme.CYAN), (1, 96, theme.GOLD), (3, 48, theme.PINK))
    for column, (place, height, color) in enumerate(steps, -1):
        x = center_x + 90 * column
        canvas.panel((x - 42, bottom - height, 84, height), theme.faded(color, 0.14), 8, color)
        canvas.text(str(place), x - 1, bottom - height / 2, height * 0.62, color, "BoldItalic", "center")


def draw_standings(
    canvas: Canvas, box: Box, caption: str, fetched: Fetched[Page], open_board: Callable[[], object]
) -> None:
    """Draw a heading, and below it as many leaders as fit. A click opens the whole board."""
    left, top, width, height = box
    right, y = left + width, top + 11
    canvas.hotspot(box, open_board)
    widgets.caption(canvas, caption, left, y)
    if cap := widgets.action_label(canvas, OnBoard.OPEN):
        right -= widgets.keycap(canvas, cap, right - widgets.keycap_width(canvas, cap), y) + 8
    room = right - left - canvas.text_width(caption.upper(), 13, "Bold") - 10
    canvas.text(place_text(fetched), right, y, 14, theme.CYAN, "Bold", "right", width=room)
    top, height = top + _HEADING_HEIGHT, height - _HEADING_HEIGHT
    if remark := why_empty(fetched):
        canvas.panel((left, top, width, height), ROW_FILL, 8)
        canvas.text(remark[0], left + width / 2, top + height / 2, 16, remark[1], align="center")
    elif page := fetched.value:
        rows = [
            (left, top + row * _ROW_HEIGHT, width, _ROW_HEIGHT - 3)
            for row in range(int(height // _ROW_HEIGHT))
        ]
        for row in rows:
            canvas.panel(row, ROW_FILL, 6)
        for row, entry in zip(rows, leaders(page, len(rows)), strict=False):
            _draw_row(canvas, row, entry, page)


def _draw_row(canvas: Canvas, box: Box, entry: Entry, page: Page) -> None:
    left, top, width, height = box
    right, y = left + width - 8, top + height / 2
    canvas.panel(box, OWN_FILL if is_own(entry, page) else ROW_FILL, 6)
    place_width = canvas.text(f"{entry.place:,}", left + 9, y, 15, place_color(entry.place), "BoldItalic")
    right -= canvas.text(f"{entry.score:,}", right, y, 16, face="BoldItalic", align="right") + 10
    if entry.floor:
        right -= canvas.text(f"Floor {entry.floor}", right, y, 13, theme.MUTED, align="right") + 10
    x = left + max(30, place_width + 17)
    canvas.text(entry.name, x, y, 16, width=right - x)
