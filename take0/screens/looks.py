"""How the look settings become the playfield's `View`."""

from take0.modes.rewards import ItemKind
from take0.playfield.view import View
from take0.store.profile import Profile
from take0.store.profile.shop import equipped
from take0.store.settings.model import Settings
from take0.store.skins import Skins
from take0.ui import theme

_RECEPTORS = {"auto": None, "always": True, "never": False}


def view_of(settings: Settings, profile: Profile, skins: Skins) -> View:
    shape = settings.note_shape
    return View(
        speed=settings.speed,
        dim=settings.background_dim / 100,
        lane_cover=settings.lane_cover / 100,
        skin=equipped(profile, ItemKind.SKIN) if shape == "equipped" else shape,
        pictures=skins.get(settings.skin),
        effect=equipped(profile, ItemKind.EFFECT),
        note_size=settings.note_size / 100,
        snap_colors=settings.snap_colors,
        receptors=_RECEPTORS[settings.receptors],
        lane_width=settings.lane_width / 100,
        position=settings.field_position,
        line_y=theme.HEIGHT - settings.hit_position,
        judgment_y=_y_of(settings.judgment_position),
        combo_y=_y_of(settings.combo_position),
        error_bar_y=_y_of(settings.error_bar_position),
        bar_lines=settings.bar_lines,
        hit_effects=settings.hit_effects,
        whole_picture=settings.whole_picture,
        upward=settings.upward_scroll,
        color_blind=settings.color_blind,
        reduced_motion=settings.reduced_motion,
        reduced_flashing=settings.reduced_flashing,
    )


def _y_of(height: int | str) -> float | None:
    return None if isinstance(height, str) else theme.HEIGHT - height
