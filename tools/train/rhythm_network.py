"""The layers of `take0.analysis.draft.network` in PyTorch, and how wrong they are about a batch."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from take0.analysis.draft.network import DILATIONS, HOLD_ENDINGS, QUARTERS, SLOTS_IN_QUARTER

SLOTS = QUARTERS * SLOTS_IN_QUARTER
SLOT_WIDTH, QUARTER_WIDTH, WISH_WIDTH, SPREAD_WIDTH, ROW_WIDTH = 32, 40, 32, 16, 48
DROPOUT = 0.2  # of a stretch's channels
MANNERS = 4  # see `Batch.manners`


class Batch(NamedTuple):
    """Stretches of songs, each with a few of its charts."""

    sounds: Tensor  # by stretch, pulse and slot
    metre: Tensor  # by stretch and pulse
    # By stretch: whose charts they are. Drafts are in manner 0, so the others' quirks are learned apart and dropped.
    manners: Tensor
    density: Tensor  # by stretch, chart and pulse; the rest are by slot too
    usable: Tensor
    row_cues: Tensor
    targets: Tensor  # notes, holds, how the hold ends, and the weight of these three


class Network(nn.Module):
    def __init__(self, like: Batch) -> None:
        super().__init__()
        self.sound = nn.Linear(like.sounds.shape[-1], SLOT_WIDTH)
        self.gather = nn.Linear(SLOTS_IN_QUARTER * SLOT_WIDTH, QUARTER_WIDTH)
        self.metre = nn.Linear(like.metre.shape[-1], QUARTERS * QUARTER_WIDTH)
        self.context = nn.ModuleList(nn.Linear(3 * QUARTER_WIDTH, QUARTER_WIDTH) for _ in DILATIONS)
        self.wish = nn.Linear(like.metre.shape[-1] + like.density.shape[-1], WISH_WIDTH)
        self.gains = nn.Linear(WISH_WIDTH, QUARTER_WIDTH)
        self.shifts = nn.Linear(WISH_WIDTH, QUARTERS * QUARTER_WIDTH)
        self.spread = nn.Linear(QUARTER_WIDTH, SLOTS_IN_QUARTER * SPREAD_WIDTH)
        self.own = nn.Linear(SLOT_WIDTH, SPREAD_WIDTH)
        self.row = nn.Linear(SPREAD_WIDTH, 1)
        self.habit = nn.Linear(WISH_WIDTH, SLOTS)
        self.spacing = nn.Linear(SLOT_WIDTH + QUARTER_WIDTH + like.row_cues.shape[-1], ROW_WIDTH)
        self.contents = nn.Linear(ROW_WIDTH, 4 + HOLD_ENDINGS)
        self.manners = nn.Embedding.from_pretrained(
            torch.zeros(MANNERS, WISH_WIDTH + ROW_WIDTH), freeze=False, padding_idx=0
        )

    def shipped(self) -> dict[str, Tensor]:
        return {name: values for name, values in self.state_dict().items() if not name.startswith("manners")}

    def losses(self, batch: Batch) -> Tensor:
        """For rows, chords, big chords, holds, second holds and endings."""
        slots, quarters = self._impression(batch)
        row_manners, content_manners = self.manners(batch.manners).split([WISH_WIDTH, ROW_WIDTH], -1)
        charted = batch.targets[..., 0] > 0
        stretch, _, pulse, slot = charted.nonzero().T
        known = [
            slots[stretch, pulse, slot],
            quarters[stretch, pulse, slot // SLOTS_IN_QUARTER].relu(),
            batch.row_cues[charted].float(),
        ]
        odds = self.contents((self.spacing(torch.cat(known, -1)) + content_manners[stretch]).relu())
        notes, holds, endings, weights = batch.targets[charted].float().T

        def surprise(odds: Tensor, happened: Tensor) -> Tensor:
            return functional.binary_cross_entropy_with_logits(odds, happened.float(), reduction="none")

        parts = [
            (surprise(self._slot_odds(slots, quarters, batch, row_manners), charted), batch.usable),
            (surprise(odds[:, 0], notes > 1), weights),
            (surprise(odds[:, 1], notes > 2), weights * (notes > 1)),
            (surprise(odds[:, 2], holds > 0), weights),
            (surprise(odds[:, 3], holds > 1), weights * (holds > 0) * (notes > 1)),
            (functional.cross_entropy(odds[:, 4:], endings.long(), reduction="none"), weights * (holds > 0)),
        ]
        return torch.stack([(loss * weight).sum() / (weight.sum() + 1) for loss, weight in parts])

    def _impression(self, batch: Batch) -> tuple[Tensor, Tensor]:
        stretches, pulses = batch.sounds.shape[:2]
        slots = self.sound(batch.sounds).relu()
        quarters = self.gather(slots.view(stretches, QUARTERS * pulses, -1))
        quarters = quarters + self.metre(batch.metre).view(quarters.shape)
        for layer, reach in zip(self.context, DILATIONS, strict=True):
            kept = functional.dropout(torch.ones(stretches, 1, QUARTER_WIDTH), DROPOUT, self.training)
            padded = functional.pad(quarters.relu() * kept, (0, 0, reach, reach))
            around = [padded[:, : -2 * reach], padded[:, reach:-reach], padded[:, 2 * reach :]]
            quarters = quarters + layer(torch.cat(around, -1))
        return slots, quarters.view(stretches, pulses, QUARTERS, -1)

    def _slot_odds(self, slots: Tensor, quarters: Tensor, batch: Batch, manners: Tensor) -> Tensor:
        metre = batch.metre[:, None].expand(*batch.density.shape[:-1], -1)
        wish = (self.wish(torch.cat([metre, batch.density], -1)) + manners[:, None, None]).relu()
        gains, shifts = self.gains(wish)[..., None, :], self.shifts(wish).unflatten(-1, (QUARTERS, -1))
        spread = self.spread((quarters[:, None] * (1 + gains) + shifts).relu()).view(*batch.usable.shape, -1)
        return self.row((spread + self.own(slots)[:, None]).relu())[..., 0] + self.habit(wish)
