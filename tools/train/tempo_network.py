"""Training the network that hears beats."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from take0.analysis.tempo.network import CLASS_BPMS, DILATIONS, Weights, network_inputs
from take0.analysis.tempo.onsets import STEP_MS
from tools.train.tempo_songs import Charted

_WIDTH = 32
_BATCH, _EXCERPT_STEPS = 8, 448
_STRETCH = 0.14  # the log of the most that an excerpt is sped up or slowed
_UNSTEADY_WEIGHT = 0.35  # their charted beats are less often the musical ones


class _Network(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, _WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in DILATIONS)
        self.last = nn.Linear(_WIDTH, 3 + len(CLASS_BPMS))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        state = self.first(inputs)
        for gap, layer in zip(DILATIONS, self.layers, strict=True):
            heard = state.relu()
            padded = functional.pad(heard, (0, 0, gap, gap))
            state = state + layer(torch.cat([padded[:, : -2 * gap], heard, padded[:, 2 * gap :]], dim=2))
        return self.last(state.relu())

    def weights(self) -> Weights:
        tensors = {
            "first": self.first.weight.T,
            "first_bias": self.first.bias,
            "layers": torch.stack([layer.weight.T for layer in self.layers]),
            "layer_biases": torch.stack([layer.bias for layer in self.layers]),
            "last": self.last.weight.T,
            "last_bias": self.last.bias,
        }
        return {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}


def trained_network(songs: list[Charted], steps: int, seed: int) -> Weights:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    chance = np.random.default_rng(seed)
    inputs = [network_inputs(song.onsets) for song in songs]
    steady = [song.steady for song in songs]
    shares = np.where(steady, 1, _UNSTEADY_WEIGHT)
    network = _Network(inputs[0].shape[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=steps, pct_start=0.1)
    losses = []
    for step in range(steps):
        picks = chance.choice(len(songs), _BATCH, p=shares / shares.sum())
        excerpts = [_excerpt(songs[pick], inputs[pick], steady[pick], chance) for pick in picks]
        heard, marks, weights, tempos = (
            torch.from_numpy(np.array(each, np.float32)) for each in zip(*excerpts, strict=True)
        )
        outputs = network(heard)
        beat_loss = functional.binary_cross_entropy_with_logits(outputs[..., :3], marks, weights)
        tempo_loss = (
            -(outputs[:, ::8, 3:].log_softmax(2) * tempos[:, None] * weights[:, ::8, :1]).sum(2).mean()
        )
        optimiser.zero_grad()
        (beat_loss + 0.02 * tempo_loss).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimiser.step()
        schedule.step()
        losses.append((beat_loss.item(), tempo_loss.item()))
        if step % 250 == 249:
            print(
                f"step {step + 1}: beat and tempo losses {np.mean(losses[-250:], axis=0).round(4)}",
                flush=True,
            )
    return network.weights()


def _excerpt(song: Charted, inputs: np.ndarray, steady: bool, chance: np.random.Generator) -> tuple:
    """Inputs, marks for the beat, downbeat and off-beat, the weight of each mark, and the tempo's classes."""
    rate = np.exp(chance.uniform(-_STRETCH, _STRETCH))
    middle = chance.choice(song.beats_ms[song.trusted]) / STEP_MS + chance.uniform(-20, 20)
    places = np.clip(middle + rate * (np.arange(_EXCERPT_STEPS) - _EXCERPT_STEPS / 2), 0, len(inputs) - 1.001)
    whole = places.astype(int)
    part = np.clip(2 * (places - whole) - 0.5, 0, 1)[:, None].astype(np.float32)  # keeps attacks fairly sharp
    heard = inputs[whole] * (1 - part) + inputs[whole + 1] * part
    heard *= np.exp(chance.normal(0, 0.2, heard.shape[1])) * (chance.random(heard.shape[1]) > 0.08)
    times_ms = (places + 0.5) * STEP_MS
    off_beats_ms = (song.beats_ms[1:] + song.beats_ms[:-1]) / 2
    marks = []
    for marked_ms in (song.beats_ms, song.beats_ms[song.places == 0], off_beats_ms):
        nearest = np.rint(np.interp(times_ms, marked_ms, np.arange(len(marked_ms)))).astype(int)
        marks.append(np.clip(1.5 - np.abs(times_ms - marked_ms[nearest]) / STEP_MS / rate, 0, 1))
    trusted = np.interp(times_ms, song.beats_ms, song.trusted, 0, 0) > 0.99
    tempo = np.exp(-((np.log2(CLASS_BPMS / song.bpm / rate) * 8) ** 2))
    return heard, np.transpose(marks), np.outer(trusted, (1.5, float(steady), 0.5)), tempo / tempo.sum()
