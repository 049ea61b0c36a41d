"""A run through the crypt, drawn."""

from functools import lru_cache
from math import ceil, inf

from take0.crypt.dancers import DANCERS
from take0.crypt.ghost import CryptGhost
from take0.crypt.run import CARD_BEATS, CryptRun, Turn
from take0.crypt.world import World
from take0.cryptview.art.tiles import DARK
from take0.cryptview.beats import Moment
from take0.cryptview.card import card_stamps
from take0.cryptview.cast import Cast, Played
from take0.cryptview.effects import SIZES, SMALL, Effects
from take0.cryptview.ground import Ground
from take0.cryptview.kit import BOARD_BOTTOM, BOARD_TOP, Kit
from take0.cryptview.lessons import LESSONS, Teacher, lesson_stamps
from take0.cryptview.options import Options
from take0.cryptview.status import ghost_stamps, status_stamps
from take0.cryptview.strip import Strip
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.render.stage import Stage, Stamp
from take0.ui.theme import Box

# These two are left to the screen, for the record's name and its buttons. They are filled only on a fresh canvas.
FOOT_LEFT: Box = (0, 668, 400, 52)
FOOT_RIGHT: Box = (880, 668, 400, 52)
STRIP: Box = (410, 670, 460, 44)
_COUNT_BEATS, _COUNT_SIZE = 3, 40
_CARD_CLEARS_BEATS = 1  # before the first beat of play


_kit = lru_cache(maxsize=1)(Kit)  # kept from run to run, so that trying again is quick


class _Scene:
    """All that belongs to one canvas."""

    def __init__(self, canvas: Canvas, options: Options) -> None:
        self.kit = _kit(canvas, options)
        self.board = Stage(canvas, (0, BOARD_TOP, theme.WIDTH, BOARD_BOTTOM - BOARD_TOP), DARK)
        self.bar = Stage(canvas, (0, 0, theme.WIDTH, BOARD_TOP), theme.INK)
        self.foot = Stage(canvas, STRIP, theme.INK)
        self.strip = Strip(canvas, STRIP, options)
        self.ground = Ground(self.kit, self.board)
        self.cast = Cast(self.kit)
        self.effects = Effects(self.kit)
        self.told: tuple[World, bool] | None = None  # what `notices` and the status bar were made for
        self.notices: list[Stamp] = []

    def rehearse(self, world: World) -> None:
        """Make the cards and lessons once, so that their panels, words and fonts are ready."""
        for number, dancer in enumerate(DANCERS, 1):
            later = world._replace(floor=world.floor._replace(number=number, dancer=dancer))
            card_stamps(self.kit, later)
            status_stamps(self.kit, later)
        for lesson in LESSONS:
            lesson_stamps(self.kit, lesson._replace(where=lambda world: world.at), world)
        for size in (*SIZES, _COUNT_SIZE):
            self.kit.shout("+×0123456789", size, theme.WHITE)


class CryptView:
    """Draws the whole window. Unless `canvas.fresh`, it draws only what has changed."""

    def __init__(self, options: Options, ghost: CryptGhost | None = None) -> None:
        self.options = options
        self._ghost = ghost
        self._scene: _Scene | None = None
        self._run: CryptRun | None = None
        self._played: Played | None = None
        self._slip_ms: int | None = None
        self._teacher = Teacher()
        self._resumed: tuple[float, Turn | None] = (0, None)  # the beat after a pause, and the turn before it

    def count_in(self, run: CryptRun) -> None:
        """Time goes back after a pause. Everything stays where it is, and the bee counts down to its next beat."""
        self._resumed = run.beat, run.last_turn
        if self._scene:
            self._scene.effects.clear()

    def count_at(self, run: CryptRun, beat: float) -> int:
        """3, 2 or 1 on the beats before a floor starts or play goes on, else 0."""
        count = ceil(max(run.first_beat, self._resumed[0]) - beat)
        return count if 0 < count <= _COUNT_BEATS else 0

    def prepare(self, canvas: Canvas, run: CryptRun) -> None:
        """Make every picture. Call it before the clock starts, or else the first frame does."""
        self._scene_for(canvas, run)

    def draw(self, canvas: Canvas, run: CryptRun, view_ms: float) -> None:
        """`view_ms` is in the run's time, as the music is heard."""
        scene, now = self._scene_for(canvas, run), Moment.of(run, view_ms)
        self._follow(scene, run, view_ms)
        world, played = run.world, None if run.last_turn is self._resumed[1] else self._played
        if played and played.turn.after.floor is not world.floor:
            if now.beat < run.first_beat - CARD_BEATS:  # the bee is still falling
                world = played.turn.after
            else:
                played = None
        beats_to_go = run.first_beat - now.beat if world is run.world else 0
        told = (world, beats_to_go > _CARD_CLEARS_BEATS and run.beat == run.first_beat)
        if canvas.fresh:
            canvas.fill(canvas.window, theme.INK)
        if canvas.fresh or scene.told is None or scene.told[0] is not world or scene.told[1] != told[1]:
            self._tell(scene, *told)
            if self._ghost:
                scene.notices += ghost_stamps(scene.kit, self._ghost.name, self._ghost.lead_of(run))
        scene.ground.update(world, now)
        canvas.between_passes()
        stamps = scene.cast.stamps(world, played, now, inf if run.is_over else run.time_of(run.beat))
        stamps += scene.effects.stamps(view_ms) + scene.notices
        if count := self.count_at(run, now.beat):
            stamps.append(scene.kit.at(scene.kit.shout(str(count), _COUNT_SIZE, theme.WHITE), world.at, 0.95))
        scene.board.show(stamps, scene.effects.shake_px(view_ms))
        scene.foot.show(scene.strip.stamps(now))

    def _scene_for(self, canvas: Canvas, run: CryptRun) -> _Scene:
        kit = self._scene.kit if self._scene else None
        if self._scene is None or kit is None or kit.canvas is not canvas or kit.options != self.options:
            self._scene = _Scene(canvas, self.options)
            self._scene.rehearse(run.world)
        if run is not self._run:
            self._run, self._played, self._slip_ms, self._teacher = run, None, run.slip_ms, Teacher()
            self._scene.effects.clear()
        return self._scene

    def _follow(self, scene: _Scene, run: CryptRun, view_ms: float) -> None:
        """Start the effects of what has happened since the last frame."""
        turn = run.last_turn
        if turn and (self._played is None or turn is not self._played.turn):
            self._played = Played(turn, min(view_ms, turn.time_ms + run.pulse_at(run.beat).beat_ms))
            scene.effects.add(self._played)
            self._teacher.after_beat(turn.after)
        if run.slip_ms is not None and run.slip_ms != self._slip_ms:
            self._slip_ms, (column, row) = run.slip_ms, run.world.at
            word = "Early" if Moment.of(run, run.slip_ms).phase > 0.5 else "Late"
            scene.effects.say(word, (column, row - 0.2), view_ms, theme.ORANGE, SMALL, 400)

    def _tell(self, scene: _Scene, world: World, shows_card: bool) -> None:
        if scene.told and scene.told[0].floor is not world.floor:
            scene.effects.clear()
        scene.told, lesson = (world, shows_card), self._teacher.lesson
        scene.bar.show(status_stamps(scene.kit, world))
        scene.notices = card_stamps(scene.kit, world) if shows_card else []
        is_taught = (
            self.options.lessons and world.floor.number == 1 and world.bee.hearts and not world.is_left
        )
        if lesson and is_taught:
            scene.notices = lesson_stamps(scene.kit, lesson, world) + scene.notices
