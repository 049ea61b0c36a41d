"""The command line as the audience of a run: it prints the result and saves the replay."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from take0.chart import load
from take0.chart.model import short_hash
from take0.cli.program import print_json, warn
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import JsonObject
from take0.modes.course import Course
from take0.rules import Conditions, load_replay, save_replay
from take0.rules.ruleset import CLASSIC
from take0.rules.run import Run
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile
from take0.ways.watching import Watching
from take0.ways.way import Audience, Way

if TYPE_CHECKING:
    from take0.app.navigator import Program


class Terminal(Audience):
    """Prints a run's outcome, with `facts` in its JSON. `status` is the exit status once there is one."""

    def __init__(self, arguments: argparse.Namespace, facts: JsonObject | None = None) -> None:
        self.arguments = arguments
        self.ends_program = arguments.json
        self.status: int | None = None
        self._facts = facts or {}
        self._file = SettingsFile(Paths.from_environment())

    def hear_run(self, run: Run) -> None:
        self._file.refresh()
        result = run.judge.result()
        counts_breaks = self._file.settings.rank_counts_breaks
        if self.arguments.json:
            conditions = {"mods": run.conditions.mods, "rate": run.conditions.rate}
            conditions["ruleset"] = run.conditions.ruleset_name
            print_json(self._facts | result.to_json(counts_breaks) | conditions)
        elif self.arguments.headless:
            counts = ", ".join(f"{count} {judgment.title()}" for judgment, count in result.counts.items())
            rank = result.rank(counts_breaks)
            print(f"Rank {rank}, score {result.score:,}, max combo {result.max_combo:,}")
            with_breaks = f"{result.accuracy_with_breaks:.2f}% with Breaks"
            detail = with_breaks if result.timed_accuracy is None else run.conditions.ruleset_name.title()
            print(f"Accuracy {result.accuracy:.2f}% ({detail})")
            print(f"{counts}\nChart {short_hash(result.chart_hash)}")
        self.status = self.status or 0
        try:
            if self.arguments.save_replay:
                replay = replace(run.script, chart_hash=run.chart.note_hash) if run.script else run.replay()
                save_replay(replay, self.arguments.save_replay)
        except Take0Error as error:
            self.status = 1
            if not self.arguments.headless:  # where the error ends the program, it is printed then
                warn(error)
            raise

    def hear_course(self, course: Course) -> None:
        print_json(course.to_json(self._file.settings.rank_counts_breaks))
        self.status = 0

    def watching(self, way: Way) -> Way:
        """Return `way`, or with --replay a way to watch that. A replay with no mods or rate takes the way's."""
        arguments = self.arguments
        if not arguments.replay:
            return way
        replay = load_replay(arguments.replay)
        own, asked = replay.conditions, way.conditions
        if not own.mods and own.rate == 1:
            conditions = replace(own, mods=asked.mods, rate=asked.rate, seed=asked.seed)
            replay = replace(replay, conditions=conditions)
        elif (arguments.mod and asked.mods != own.mods) or (arguments.rate and asked.rate != own.rate):
            labels = ", ".join(own.under(CLASSIC).labels)
            raise Take0Error(f"it was played with {labels}, which can't be changed", arguments.replay)
        if arguments.ruleset:
            replay = replay.under(arguments.ruleset)
        chart = load(way.path)
        with blaming(arguments.replay):
            replay.check_fits(chart)
        return Watching(path=way.path, song=way.song, art=way.art, script=replay, audience=self)

    def judge(self, way: Way) -> int:
        """Judge a way's autoplay or replay at once. Nothing is stored."""
        chart = load(way.path)
        if chart.modified:
            warn(Take0Error("the notes were changed after the chart was sealed", way.path))
        for notice in self._file.take_notices():
            warn(notice)
        way = way.following(self.arguments.ruleset or self._file.settings.ruleset)
        run = way.prepared(chart).new_run(chart)
        run.finish()
        self.hear_run(run)
        return 0

    def show(self, start: Callable[["Program"], object]) -> int:
        """Run the game's window, and return the exit status."""
        from take0.app.window import run_window

        def begin(program: "Program") -> None:
            if self.arguments.ruleset:
                program.preferences.flag_ruleset(self.arguments.ruleset)
            start(program)

        run_window("Take 0", begin, self.arguments.audio_buffer, self.arguments.code_page)
        if self.ends_program and self.status is None:
            raise Take0Error("the game was left before its end, so there is no result")
        return self.status or 0


def asked_conditions(
    parser: argparse.ArgumentParser, arguments: argparse.Namespace, usual: Conditions
) -> Conditions:
    """The `usual` conditions with the mods, rate, seed and ruleset of the flags."""
    rate = usual.rate if arguments.rate is None else arguments.rate
    try:
        asked = Conditions.checked([*usual.mods, *arguments.mod], rate, (arguments.seed or 0) % 2**31)
    except Take0Error as error:
        parser.error(error.cause)
    return asked.under(arguments.ruleset or usual.ruleset_name)
