"""The Gomoku network in PyTorch, as src/nn/line_network.hpp describes it."""

import numpy as np
import torch
from gomoku_data import CANDIDATE_PLACES, CANDIDATES, Batch, Positions
from gomoku_sums import sums_for
from incidence import Incidence
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import hardtanh, pad
from weights_file import Weights, whole

VERSION = 2
WIDTH = 32
KEY_WIDTH = WIDTH // 2
# How the engine holds each kind of number.
UNIT = 255
FRACTION = 4096
GATE_UNIT, LARGEST_GATE = 32, 127
SCORE_PER_LOG_ODDS = 200
PRIOR_PER_LOG_ODDS = 64
KEY_UNIT = PRIOR_PER_LOG_ODDS * FRACTION / UNIT
# These keep the parameters alike in size, so that one learning rate suits them all.
ROW_SCALE, GATE_SCALE, DENSE_SCALE = 0.1, 0.4, 0.25
# A unit is idle if its totals vary less than this, or if it is on in a smaller share of positions.
IDLE_LINE_SPREAD, IDLE_THREAT_SPREAD, IDLE_SHARE = 0.04, 0.015, 0.05


def rounded(numbers: Tensor) -> Tensor:
    """As in the file, so that the fit makes up for it. The gradient passes straight through."""
    return numbers + (numbers.round() - numbers).detach()


def is_idle(layer: nn.Linear, inputs: Tensor) -> Tensor:
    return (layer(inputs) > 0).float().mean(0) < IDLE_SHARE


def start_afresh(layer: nn.Linear, units: Tensor, inputs: Tensor) -> None:
    """Each is then on for about half of the inputs."""
    layer.weight[units] = torch.randn_like(layer.weight[units]) / layer.in_features**0.5
    layer.bias[units] = -layer.weight[units] @ inputs.mean(0)


class Rows(nn.Module):
    """A feature's row is the sum of two parts, as in the file. A part is in turn a sum of terms,
    which it shares with other parts, so that a rare feature can borrow from its like."""

    def __init__(
        self, layout: Positions, width: int, scale: float, unit: float, device: str
    ) -> None:
        super().__init__()
        self.scale, self.unit = scale, unit
        self.parts_of = torch.from_numpy(layout.parts).to(device)
        features = np.arange(len(layout.parts))
        fouls, along, across, rival = np.unravel_index(features, layout.digits)
        best = (np.sqrt(8 * across + 1).astype(np.int64) - 1) // 2
        views = (
            [(along, across), (fouls, along, across)],
            [(along, best), (along, rival), (along, best, rival)],
        )
        terms = np.full((layout.parts.max() + 1, 3), -1)
        spreads: list[float] = []
        for kind, own_views in enumerate(views):
            for place, view in enumerate(own_views):
                numbers = np.ravel_multi_index(view, [digit.max() + 1 for digit in view])
                terms[layout.parts[:, kind], place] = len(spreads) + numbers
                # Many parts of the first kind never occur. They stay at zero, which packs well.
                spreads += [0.2 * kind] * (numbers.max() + 1)
        self.parts = Incidence.of_padded(terms, len(spreads), device)
        self.features = Incidence.of_padded(layout.parts, len(terms), device)
        self.register_buffer("spreads", torch.tensor(spreads)[:, None])
        self.terms = nn.Parameter(torch.randn(len(spreads), width) * self.spreads)
        self.register_buffer("start", torch.zeros(len(terms), width))

    def start_from(self, stored: Tensor) -> None:
        """The terms then hold only the change. Lanes past those of `stored` stay as they are."""
        stored = stored.to(self.start)
        if len(stored) == len(self.parts_of):
            stored = self._split(stored)
        self.terms.data[:, : stored.shape[1]] = 0
        self.start[:, : stored.shape[1]] = stored / self.unit

    def _split(self, rows: Tensor) -> Tensor:
        """Version 1 has whole rows, which its trainer made as sums of the same parts."""
        parts = rows.new_zeros(len(self.start), rows.shape[1])
        for numbers in self.parts_of.T:
            shares = (rows - parts[self.parts_of].sum(1)) / numbers.bincount()[numbers, None]
            parts += torch.zeros_like(parts).index_add(0, numbers, shares).round()
        return parts

    def start_afresh(self, lanes: Tensor, mean: float = 0) -> None:
        """As in a new network. `mean` is added to the terms that are random."""
        drawn = torch.randn_like(self.terms) * self.spreads + mean * (self.spreads > 0)
        self.terms.data[:, lanes] = drawn[:, lanes]
        self.start[:, lanes] = 0

    def stored(self) -> Tensor:
        return rounded((self.start + self.parts.sums(self.terms) * self.scale) * self.unit)

    def forward(self) -> Tensor:
        return self.features.sums(self.stored() / self.unit)


class Network(nn.Module):
    def __init__(self, layout: Positions, device: str) -> None:
        super().__init__()
        self.tables = nn.ModuleDict(
            {
                "rows": Rows(layout, WIDTH, ROW_SCALE, UNIT, device),
                "own_gates": Rows(layout, WIDTH, GATE_SCALE, GATE_UNIT, device),
                "rival_gates": Rows(layout, WIDTH, GATE_SCALE, GATE_UNIT, device),
                "mover_keys": Rows(layout, KEY_WIDTH, ROW_SCALE, KEY_UNIT, device),
                "waiter_keys": Rows(layout, KEY_WIDTH, ROW_SCALE, KEY_UNIT, device),
            }
        )
        # Never below zero, so that the lines without features can be left out.
        self.threshold = nn.Parameter(torch.linspace(0, 0.15, KEY_WIDTH).repeat(2))
        self.hidden = nn.Linear(4 * WIDTH, WIDTH)
        self.outlook = nn.Linear(WIDTH, 2 * KEY_WIDTH)
        self.score = nn.Linear(WIDTH, 1)
        self.deep = nn.Linear(WIDTH, WIDTH)
        self.deep_score = nn.Parameter(torch.zeros(WIDTH))
        nn.init.ones_(self.outlook.bias)
        self.to(device)

    def _joined(self, *names: str) -> Tensor:
        return torch.cat([self.tables[name]() for name in names])

    def _line_weights(self) -> tuple[Tensor, Tensor]:
        return self.tables["rows"](), rounded(self.threshold.abs() * UNIT) / UNIT

    def _gates(self) -> Tensor:
        most = LARGEST_GATE / GATE_UNIT
        return hardtanh(self._joined("own_gates", "rival_gates"), -most, most)

    def forward(self, batch: Batch, ranks: bool = True) -> tuple[Tensor, Tensor | None]:
        """In log-odds: each position's score, and with `ranks` the prior of each candidate."""
        sums, (rows, threshold) = sums_for(batch), self._line_weights()
        hidden = self.hidden(sums.totals(rows, threshold, self._gates()) * DENSE_SCALE).relu()
        scores = self.score(hidden)[:, 0] + self.deep(hidden).relu() @ self.deep_score
        if not ranks:
            return scores, None
        keys = self._joined("mover_keys", "waiter_keys")
        priors = sums.priors(rows, threshold, keys, self.outlook(hidden) * DENSE_SCALE)
        is_unused = torch.arange(CANDIDATE_PLACES).to(scores) >= batch.heads[:, CANDIDATES, None]
        return scores, priors.masked_fill(is_unused, -1e4)

    def revive(self, sample: Batch) -> int:
        """Starts the idle units afresh and unheard, so the scores hardly change. Says how many."""
        with torch.no_grad():
            totals = sums_for(sample).totals(*self._line_weights(), self._gates()) * DENSE_SCALE
            line_spreads, threat_spreads = totals.std(0).view(2, 2, WIDTH).amax(1)
            lines = line_spreads < IDLE_LINE_SPREAD
            threats = lines | (threat_spreads < IDLE_THREAT_SPREAD)
            self.tables["rows"].start_afresh(lines)
            self.threshold[lines] = 0.02
            for name in ("own_gates", "rival_gates"):
                self.tables[name].start_afresh(threats, mean=0.1)

            hidden = is_idle(self.hidden, totals)
            start_afresh(self.hidden, hidden, totals)
            self.hidden.weight[:, torch.cat([lines, lines, threats, threats])] = 0
            for listener in (self.score, self.deep, self.outlook):
                listener.weight[:, hidden] = 0

            inputs = self.hidden(totals).relu()
            deep = is_idle(self.deep, inputs) | (self.deep_score == 0)
            start_afresh(self.deep, deep, inputs)
            self.deep_score[deep] = 0
        return int(torch.cat([lines, threats, hidden, deep]).sum())

    def scale_scores(self, factor: float) -> None:
        for parameter in (self.score.weight, self.score.bias, self.deep_score):
            parameter.data *= factor

    def _layers(self) -> dict[str, tuple[nn.Parameter, float]]:
        """By the names of their arrays, with what one of theirs is in the file."""
        return {
            "hidden": (self.hidden.weight, DENSE_SCALE * FRACTION),
            "hidden_bias": (self.hidden.bias, UNIT),
            "score": (self.score.weight, SCORE_PER_LOG_ODDS * FRACTION / UNIT),
            "tempo": (self.score.bias, SCORE_PER_LOG_ODDS),
            "deep": (self.deep.weight, FRACTION),
            "deep_bias": (self.deep.bias, UNIT),
            "deep_score": (self.deep_score, SCORE_PER_LOG_ODDS * FRACTION / UNIT),
            "outlook": (self.outlook.weight, DENSE_SCALE * FRACTION),
            "outlook_bias": (self.outlook.bias, DENSE_SCALE * UNIT),
        }

    def start_from(self, weights: Weights) -> None:
        """The inverse of `quantised`. Units that the weights lack stay random, and unheard."""
        arrays, width = dict(weights.arrays), len(weights.arrays["bias"])
        if weights.version == 1:
            unheard = (0, WIDTH - width, 0, 2)
            arrays["hidden"] = pad(arrays["hidden"].view(WIDTH, 2, width), unheard)
        for name, table in self.tables.items():
            if name in arrays:
                table.start_from(arrays[name].view(-1, min(width, table.start.shape[1])))
        self.threshold.data[:width] = -arrays["bias"] / UNIT
        for name, (parameter, unit) in self._layers().items():
            if name in arrays:
                parameter.data.copy_(arrays[name].view_as(parameter) / unit)

    def quantised(self) -> dict[str, NDArray[np.int64]]:
        arrays = {name: table.stored() for name, table in self.tables.items()}
        arrays["bias"] = -self.threshold.abs() * UNIT
        arrays |= {name: numbers * unit for name, (numbers, unit) in self._layers().items()}
        return {name: whole(numbers) for name, numbers in arrays.items()}
