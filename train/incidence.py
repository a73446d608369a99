"""Sums over groups of any size, with gradients that are as quick."""

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag

#: What incidence.cpp and gomoku_sums.cpp are built as.
KERNELS_FILE = "incidence.module"


class _TorchKernels:
    """For any device. They list each member's groups once, which PyTorch would do at every step."""

    def __init__(
        self, sizes: NDArray[Any], members: NDArray[Any], member_count: int, device: str
    ) -> None:
        def tensor(numbers: NDArray[Any]) -> Tensor:
            return torch.from_numpy(numbers.astype(np.int64, copy=False)).to(device)

        groups = np.repeat(np.arange(len(sizes)), sizes)
        by_member = np.argsort(members, kind="stable")
        uses = np.bincount(members, minlength=member_count)
        self.members, self.group_starts = tensor(members), tensor(sizes.cumsum() - sizes)
        self.groups, self.member_starts = tensor(groups[by_member]), tensor(uses.cumsum() - uses)

    def gather(self, rows: Tensor) -> Tensor:
        return _bags(self.members, rows, self.group_starts)

    def scatter(self, rows: Tensor) -> Tensor:
        return _bags(self.groups, rows, self.member_starts)


def _bags(indices: Tensor, rows: Tensor, starts: Tensor) -> Tensor:
    return embedding_bag(indices, rows.detach().contiguous(), starts, mode="sum")


class _Entries(ctypes.Structure):
    _fields_ = (
        ("group_count", ctypes.c_int64),
        ("sizes", ctypes.c_void_p),
        ("members", ctypes.c_void_p),
    )


class _CompiledKernels:
    def __init__(
        self, sizes: NDArray[Any], members: NDArray[Any], member_count: int, library: ctypes.CDLL
    ) -> None:
        self.sizes, self.members = sizes.astype(np.int64), members.astype(np.int32)
        self.entries = _Entries(len(sizes), self.sizes.ctypes.data, self.members.ctypes.data)
        self.member_count, self.library = member_count, library

    def _call(self, kernel: Callable[..., Any], rows: Tensor, count: int) -> Tensor:
        arrays = rows.contiguous(), rows.new_zeros(count, rows.shape[1])
        places = (ctypes.c_void_p(each.data_ptr()) for each in arrays)
        kernel(self.entries, ctypes.c_int64(rows.shape[1]), *places)
        return arrays[1]

    def gather(self, rows: Tensor) -> Tensor:
        return self._call(self.library.gather, rows, len(self.sizes))

    def scatter(self, rows: Tensor) -> Tensor:
        return self._call(self.library.scatter, rows, self.member_count)


class Incidence:
    """A list of entries, each of which puts a member in a group."""

    library: ctypes.CDLL | None = None

    @classmethod
    def use_kernels_in(cls, folder: Path) -> None:
        """A folder need not have them, as they only save time."""
        path = folder.absolute() / KERNELS_FILE
        cls.library = ctypes.CDLL(str(path)) if path.exists() else None

    @classmethod
    def of_padded(cls, members: NDArray[Any], member_count: int, device: str) -> "Incidence":
        """Each row of `members` is a group, in which -1 stands for none."""
        is_there = members >= 0
        return cls(is_there.sum(1, dtype=np.int16), members[is_there], member_count, device)

    def __init__(
        self, sizes: NDArray[Any], members: NDArray[Any], member_count: int, device: str
    ) -> None:
        """`members` has those of each group in turn, and `sizes` how many those are."""
        self.group_count, self.device = len(sizes), device
        self.kernels = (
            _CompiledKernels(sizes, members, member_count, self.library)
            if self.library and device == "cpu"
            else _TorchKernels(sizes, members, member_count, device)
        )

    def sums(self, rows: Tensor) -> Tensor:
        """For each group, the sum of its members' rows."""
        return _LinearMap.apply(rows, self.kernels.gather, self.kernels.scatter)

    def uses(self) -> Tensor:
        """For each member, the share of the groups that it is in."""
        ones = torch.ones(self.group_count, 1, device=self.device)
        return self.kernels.scatter(ones)[:, 0] / self.group_count


class _LinearMap(torch.autograd.Function):
    """Applies a linear function, given its transpose, which is then its gradient."""

    @staticmethod
    def forward(context: Any, rows: Tensor, function: Any, transpose: Any) -> Tensor:
        context.transpose = transpose
        return function(rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.transpose(gradient), None, None
