"""The Gomoku network's sums over lines and threats, which are most of its work."""

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from fitting import DEVICE
from gomoku_data import (
    CANDIDATE_PLACES,
    DIRECTIONS,
    HEAD_SIZE,
    LINES,
    MOVER_LINES,
    MOVER_THREATS,
    NO_LINE,
    SIZE,
    THREATS,
    Batch,
)
from incidence import Incidence
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import hardtanh


def _joined(numbers: NDArray[Any], starts: NDArray[Any], sizes: NDArray[Any]) -> NDArray[Any]:
    spans = zip(starts.tolist(), (starts + sizes).tolist(), strict=True)
    return np.concatenate([numbers[start:end] for start, end in spans])


def _tensor(numbers: NDArray[Any]) -> Tensor:
    return torch.from_numpy(numbers.astype(np.int64)).to(DEVICE)


def _roles(movers: NDArray[Any], both: NDArray[Any]) -> NDArray[Any]:
    """For each line or threat: twice its position's place, and one more if it is the enemy's."""
    return np.repeat(np.arange(2 * len(both)), np.stack([movers, both - movers], 1).ravel())


def _sums(rows: Tensor, groups: Tensor, count: int) -> Tensor:
    return rows.new_zeros(count, *rows.shape[1:]).index_add(0, groups, rows)


class TorchSums:
    """For any device. The rival's gates come after one's own, and the enemy's keys likewise."""

    def __init__(self, batch: Batch) -> None:
        heads = batch.numbers[batch.starts[:, None] + np.arange(HEAD_SIZE)]
        self.count, lines = len(heads), heads[:, LINES]
        look_counts, first_lines = DIRECTIONS * heads[:, THREATS], lines.cumsum() - lines
        sizes = heads[:, SIZE] - look_counts
        line_roles = _roles(heads[:, MOVER_LINES], lines)
        self.line_roles = _tensor(line_roles)
        self.threat_roles = _tensor(_roles(heads[:, MOVER_THREATS], heads[:, THREATS]))

        entries = _joined(batch.numbers, batch.starts + HEAD_SIZE, sizes)
        entry_lines = (entries >> 24 & 255) + np.repeat(first_lines, sizes)
        self.entry_lines, self.features = _tensor(entry_lines), _tensor(entries & 0xFFFF)
        self.keys = self.features + _tensor(line_roles[entry_lines] % 2 * batch.features)
        first_places = np.arange(self.count) * CANDIDATE_PLACES
        self.candidates = _tensor((entries >> 16 & 255) + np.repeat(first_places, sizes))

        looks = _joined(batch.numbers, batch.starts + HEAD_SIZE + sizes, look_counts)
        seen = np.stack([looks >> 24, looks >> 16]) & 255
        rivals, seeing = np.nonzero(seen != NO_LINE)
        self.gates = _tensor((looks[seeing] & 0xFFFF) + rivals * batch.features)
        self.gate_lines = _tensor(
            seen[rivals, seeing] + np.repeat(first_lines, look_counts)[seeing]
        )
        self.gate_threats = _tensor(seeing // DIRECTIONS)

    def _lines(self, rows: Tensor, threshold: Tensor) -> Tensor:
        sums = _sums(rows.index_select(0, self.features), self.entry_lines, len(self.line_roles))
        return hardtanh(sums - threshold, 0, 1)

    def totals(self, rows: Tensor, threshold: Tensor, gates: Tensor) -> Tensor:
        """Each position's: the mover's lines, the enemy's, the mover's threats and the enemy's."""
        lines = self._lines(rows, threshold)
        passed = gates.index_select(0, self.gates) * lines.index_select(0, self.gate_lines)
        threats = hardtanh(_sums(passed, self.gate_threats, len(self.threat_roles)), 0, 1)
        kinds = ((lines, self.line_roles), (threats, self.threat_roles))
        return torch.cat([_sums(*kind, 2 * self.count).view(self.count, -1) for kind in kinds], 1)

    def priors(self, rows: Tensor, threshold: Tensor, keys: Tensor, outlooks: Tensor) -> Tensor:
        """Each position's, by the candidate. The places past its candidates mean nothing."""
        width = keys.shape[1]
        seen = self._lines(rows, threshold)[:, :width] + outlooks.view(-1, width)[self.line_roles]
        products = (keys.index_select(0, self.keys) * seen.index_select(0, self.entry_lines)).sum(1)
        return _sums(products, self.candidates, self.count * CANDIDATE_PLACES).view(self.count, -1)


class _Chosen(ctypes.Structure):
    _fields_ = (
        ("count", ctypes.c_int64),
        ("starts", ctypes.c_void_p),
        ("numbers", ctypes.c_void_p),
        ("features", ctypes.c_int64),
    )


def _places(tensors: Sequence[Tensor]) -> Any:
    return (ctypes.c_void_p * len(tensors))(*(tensor.data_ptr() for tensor in tensors))


class _Compiled(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, name: str, batch: Batch, width: int, *tables: Tensor) -> Tensor:
        context.name, context.batch = name, batch
        context.tables = [table.contiguous() for table in tables]
        out = tables[0].new_zeros(len(batch.starts), width)
        _Compiled._call(context, name, ctypes.c_void_p(out.data_ptr()))
        return out

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        given, out = gradient.contiguous(), [torch.zeros_like(table) for table in context.tables]
        name = f"{context.name}_gradients"
        _Compiled._call(context, name, ctypes.c_void_p(given.data_ptr()), _places(out))
        return None, None, None, *out

    @staticmethod
    def _call(context: Any, name: str, *more: Any) -> None:
        batch = context.batch
        arrays = (batch.starts.ctypes.data, batch.numbers.ctypes.data)
        chosen = _Chosen(len(batch.starts), *arrays, batch.features)
        getattr(Incidence.library, name)(chosen, _places(context.tables), *more)


class CompiledSums:
    """The same by gomoku_sums.cpp, which on a processor is many times as quick."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch

    def totals(self, rows: Tensor, threshold: Tensor, gates: Tensor) -> Tensor:
        return _Compiled.apply("totals", self.batch, 4 * rows.shape[1], rows, threshold, gates)

    def priors(self, rows: Tensor, threshold: Tensor, keys: Tensor, outlooks: Tensor) -> Tensor:
        tables = (rows, threshold, keys, outlooks)
        return _Compiled.apply("priors", self.batch, CANDIDATE_PLACES, *tables)


def sums_for(batch: Batch) -> TorchSums | CompiledSums:
    return CompiledSums(batch) if Incidence.library and DEVICE == "cpu" else TorchSums(batch)
