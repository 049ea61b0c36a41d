"""Points, song levels, and the skins and effects that they buy."""

from dataclasses import replace
from functools import partial

from take0.modes.rewards import DISCOUNT_PERCENT_PER_LEVEL, ITEMS, Item
from take0.playfield.effects import EFFECTS, burst
from take0.playfield.field import Playfield
from take0.playfield.pattern import draw_pattern
from take0.playfield.skins import WIDE_SKINS
from take0.playfield.view import lane_colors
from take0.screens.lanes import LaneSetup
from take0.screens.pieces import chip_ending_at, counted, draw_option
from take0.store.library.scanning import Library
from take0.store.profile import Profile
from take0.store.profile.shop import Shop, equipped, owns
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Control, Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.theme import Box
from take0.ui.widgets.dialog import Choice, Dialog

_KINDS = {"skin": "Note skins", "effect": "Hit effects"}
_PER_KIND = len(ITEMS) // len(_KINDS)
_SONG_ROWS = 7
_LIST_LEFT, _LIST_WIDTH = 360, 460
_PREVIEW_CENTER = 1052
_PREVIEW_S = 12  # after the last choice, so that an idle screen comes to rest


class RewardsScreen(Screen):
    def __init__(self, app: App, lanes: LaneSetup, profile: Profile, library: Library) -> None:
        self.app = app
        self.lanes = lanes
        self.profile = profile
        self.library = library
        self.index = 0
        self.first_song = 0
        self._songs = library.songs
        self.shop = Shop(profile, self._songs)
        self._rest_at_s = self.app.now() + _PREVIEW_S
        self._playing = True

    @property
    def item(self) -> Item:
        return ITEMS[self.index]

    @property
    def animating(self) -> bool:
        return self._playing

    def commands(self) -> list[Command]:
        return [
            Command(Menu.UP, "Item", partial(self._move, -1)),
            Command(Menu.DOWN, "Item", partial(self._move, 1)),
            Command(Control.PREVIOUS, "Skins or effects", self._switch),
            Command(Menu.NEXT, "Skins or effects", self._switch),
            Command(Menu.CONFIRM, "Use" if owns(self.profile, self.item) else "Buy", self._take),
            Command(Menu.PAGE_UP, "Songs", partial(self._scroll, -_SONG_ROWS)),
            Command(Menu.PAGE_DOWN, "Songs", partial(self._scroll, _SONG_ROWS)),
            self.app.help,
            Command(Menu.BACK, "Back", self.app.pop),
        ]

    def update(self, wall_s: float) -> None:
        if self.library.songs is not self._songs:
            self._songs = self.library.songs
            self.shop = Shop(self.profile, self._songs)
            self._scroll(0)
            self.app.redraw()
        if self._playing != (wall_s < self._rest_at_s):
            self._playing = not self._playing
            self.app.redraw()

    def on_wheel(self, steps: int, at: Point) -> None:
        if at[0] < _LIST_LEFT:
            self._scroll(-steps)
        else:
            self._move(-steps)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        self._draw_preview(canvas)
        widgets.header(canvas, "Rewards")
        self._draw_points(canvas)
        self._draw_songs(canvas)
        for place, (kind, title) in enumerate(_KINDS.items()):
            choose = partial(self._choose, place * _PER_KIND)
            widgets.button(
                canvas, (_LIST_LEFT + 234 * place, 84, 226, 44), title, choose, kind == self.item.kind
            )
        for index, item in enumerate(ITEMS):
            if item.kind == self.item.kind:
                self._draw_item(canvas, index, 140 + 90 * (index % _PER_KIND))
        self._draw_action(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _draw_preview(self, canvas: Canvas) -> None:
        view, item = replace(self.lanes.view(4), lane_width=1.0, hit_effects=True), self.item
        view = (
            replace(view, skin=item.name, pictures=None)
            if item.kind == "skin"
            else replace(view, effect=item.name)
        )
        playfield = Playfield(4, view, _PREVIEW_CENTER)
        wall_s = self.app.now() if self._playing else None
        draw_pattern(canvas, playfield, self.lanes.labels(4), wall_s)

    def _draw_points(self, canvas: Canvas) -> None:
        shop = self.shop
        canvas.panel((40, 84, 300, 142), edge=theme.EDGE, radius=16)
        widgets.caption(canvas, "Points", 60, 108)
        canvas.text(f"{shop.balance:,}", 60, 146, 46, theme.GOLD, "BoldItalic", width=260)
        canvas.text("Each clear earns up to 150.", 60, 185, 15, theme.MUTED, width=260)
        if shop.discount_percent:
            text, color = f"A song at level {shop.top_level}: {shop.discount_percent}% off.", theme.GREEN
        else:
            text, color = f"A song at level 2 takes {DISCOUNT_PERCENT_PER_LEVEL}% off.", theme.MUTED
        canvas.text(text, 60, 206, 15, color, width=260)

    def _draw_songs(self, canvas: Canvas) -> None:
        levels, first = self.shop.levels, self.first_song
        canvas.panel((40, 238, 300, 418), edge=theme.EDGE, radius=16)
        widgets.caption(canvas, "Song levels", 60, 262)
        if not levels:
            text = "Play any song to raise its level. The higher your best level, the less everything costs."
            canvas.paragraph(text, (60, 284, 260, 130), 17, theme.MUTED)
        elif len(levels) > _SONG_ROWS:
            shown = f"{first + 1}–{first + _SONG_ROWS} of {len(levels)}"
            canvas.text(shown, 320, 262, 13, theme.MUTED, align="right")
        for row, (song, progress) in enumerate(levels[first : first + _SONG_ROWS]):
            y = 296 + 52 * row
            canvas.text(song.title, 60, y, 17, face="Bold", width=200)
            color = theme.CYAN if progress.plays_left else theme.GOLD
            canvas.text(f"Lv {progress.level}", 320, y, 17, color, "Bold", "right")
            widgets.meter(canvas, (60, y + 16, 164, 6), progress.share)
            text = counted(progress.plays_left, "more play") if progress.plays_left else "Top level"
            canvas.text(text, 320, y + 19, 13, theme.MUTED, align="right")

    def _draw_item(self, canvas: Canvas, index: int, top: float) -> None:
        item = ITEMS[index]
        chosen = index == self.index
        right = _LIST_LEFT + _LIST_WIDTH - 16
        click = self._take if chosen else partial(self._choose, index)
        draw_option(canvas, (_LIST_LEFT, top, _LIST_WIDTH, 82), chosen, click)
        self._draw_icon(canvas, item, (_LIST_LEFT + 8, top + 8, 90, 66))
        canvas.text(item.title, _LIST_LEFT + 112, top + 28, 22, face="Bold")
        canvas.text(item.about, _LIST_LEFT + 112, top + 57, 15, theme.MUTED, width=330)
        if owns(self.profile, item):
            in_use = equipped(self.profile, item.kind) == item.name
            chip_ending_at(canvas, "IN USE" if in_use else "OWNED", right, top + 28, theme.GREEN, 14, in_use)
        else:
            price = self.shop.price(item)
            color = theme.GOLD if price <= self.shop.balance else theme.MUTED
            canvas.text(f"{price:,} points", right, top + 28, 19, color, "Bold", "right")

    def _draw_icon(self, canvas: Canvas, item: Item, box: Box) -> None:
        left, top, width, height = box
        canvas.panel(box, (0, 0, 0, 255), 8)
        if item.kind == "skin":
            skin = WIDE_SKINS[item.name]
            color = lane_colors(4, self.lanes.settings.color_blind)[1]
            size = (canvas.px(width - 16), canvas.px(skin.height))
            picture = canvas.sprite(skin.head, size, color)
        else:
            effect = EFFECTS[item.name]
            color = theme.CYAN
            scale = min((width - 8) / effect.width, (height - 4) / effect.height)
            size = (canvas.px(effect.width * scale), canvas.px(effect.height * scale))
            picture = canvas.sprite(burst, effect, size, color, 3, 1.3, False)
        canvas.stamp(picture, left + width / 2, top + height / 2, "center")

    def _draw_action(self, canvas: Canvas) -> None:
        item = self.item
        box = (_LIST_LEFT, 598, _LIST_WIDTH, 58)
        owned = owns(self.profile, item)
        price = self.shop.price(item)
        if equipped(self.profile, item.kind) == item.name:
            text = f"{item.title} is in use."
        elif not owned and price > self.shop.balance:
            text = self._shortfall()
        else:
            label = f"USE {item.title.upper()}" if owned else f"BUY FOR {price:,} POINTS"
            widgets.button(canvas, box, label, self._take, True, Menu.CONFIRM)
            return
        canvas.panel(box, radius=8)
        canvas.text(text, _LIST_LEFT + _LIST_WIDTH / 2, 627, 18, theme.MUTED, align="center")

    def _shortfall(self) -> str:
        missing = self.shop.price(self.item) - self.shop.balance
        return f"Clear songs to earn {counted(missing, 'more point')}."

    def _choose(self, index: int) -> None:
        self.index = index
        self._rest_at_s = self.app.now() + _PREVIEW_S

    def _move(self, steps: int) -> None:
        self._choose(max(0, min(len(ITEMS) - 1, self.index + steps)))

    def _switch(self) -> None:
        self._choose((self.index + _PER_KIND) % len(ITEMS))

    def _scroll(self, rows: int) -> None:
        self.first_song = max(0, min(len(self.shop.levels) - _SONG_ROWS, self.first_song + rows))

    def _take(self) -> None:
        item, price, balance = self.item, self.shop.price(self.item), self.shop.balance
        if owns(self.profile, item):
            self._use(item)
        elif price > balance:
            self.app.toasts.show(self._shortfall())
        else:
            choices = [Choice("Buy and use", partial(self._buy, item)), Choice("Not now", action=Menu.BACK)]
            message = f"It costs {price:,} of your {balance:,} points, and is yours to keep."
            self.app.push(Dialog(self.app, f"Buy {item.title}?", message, choices))

    def _buy(self, item: Item) -> None:
        if self.shop.buy(item):
            self._use(item)
            self._choose(self.index)

    def _use(self, item: Item) -> None:
        self.shop.use(item)
        settings = self.lanes.settings
        others = [
            f"{keys}K"
            for keys in settings.keys
            if settings.for_mode(keys).note_shape != "equipped" or settings.for_mode(keys).skin
        ]
        if item.kind == "skin" and others:
            self.app.toasts.show(f"Your playfield, in Settings, chooses other notes for {', '.join(others)}.")
