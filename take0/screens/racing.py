"""How a race against a ghost starts, and how its outcome is shown."""

from dataclasses import replace
from functools import partial

from take0.rules import Conditions
from take0.rules.ghost import Ghost
from take0.rules.ruleset import CLASSIC
from take0.screens.navigator import Navigator
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ways.free import FreePlay
from take0.ways.race import racing

OUTCOME_RIGHT = 924
_OUTCOME: Box = (384, 20, OUTCOME_RIGHT - 384, 48)  # in the header of the results


def start_race(app: App, go: Navigator, way: FreePlay, ghost: Ghost) -> None:
    """Play `way` against `ghost`. If the ghost had other mods or another rate, first ask whose to use."""
    race = racing(way, ghost)
    own, theirs = way.conditions, replace(ghost.replay.conditions, stage=None)
    if (own.mods, own.rate) == (theirs.mods, theirs.rate):
        go.play(race)
        return
    choices = [
        Choice(f"The ghost's: {_named(theirs)}", partial(go.play, replace(race, conditions=theirs))),
        Choice(f"Yours: {_named(own)}", partial(go.play, race)),
        Choice("Back", action=Menu.BACK),
    ]
    message = (
        "The ghost played with other mods or at another rate. The gap is shown note for note either way."
    )
    app.push(Dialog(app, "Whose mods and rate?", message, choices))


def _named(conditions: Conditions) -> str:
    return ", ".join(conditions.under(CLASSIC).labels) or "1×, no mods"


def draw_outcome(canvas: Canvas, name: str, score: int, lead: int) -> None:
    """Say who won a finished race, and by how much. `name` and `score` are the ghost's."""
    left, top, width, height = box = _OUTCOME
    y, color = top + height / 2, theme.lead_color(lead)
    verdict = f"{'WON' if lead > 0 else 'LOST'} BY {abs(lead):,}" if lead else "A DEAD HEAT"
    canvas.panel(box, theme.faded(theme.mixed(theme.INK, color, 0.16), 0.9), 12, color)
    x = left + 16 + canvas.text(verdict, left + 16, y, 26, color, "BoldItalic") + 16
    right = left + width - 16
    right -= canvas.text(f"{score:,}", right, y, 18, theme.MUTED, "BoldItalic", "right") + 12
    x += canvas.text("vs", x, y, 16, theme.MUTED) + 8
    canvas.text(name, x, y, 20, face="Bold", width=right - x)
