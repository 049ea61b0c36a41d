"""The immutable chart, its beat grid and the .note format."""

from take0.chart.grid import Grid, Tempo
from take0.chart.model import Chart, ChartInfo, Note
from take0.chart.notefile import dumps, load, loads, save

__all__ = ["Chart", "ChartInfo", "Grid", "Note", "Tempo", "dumps", "load", "loads", "save"]
