"""Sums and products over groups of any size, with gradients that are as quick."""

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag

#: What incidence.cpp is built as.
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
        self.members, self.groups = tensor(members), tensor(groups)
        self.group_starts = tensor(sizes.cumsum() - sizes)
        self.by_member, self.groups_by_member = tensor(by_member), tensor(groups[by_member])
        self.member_starts = tensor(uses.cumsum() - uses)

    def gather(self, rows: Tensor, factors: Tensor | None = None) -> Tensor:
        return _bags(self.members, rows, self.group_starts, factors)

    def scatter(self, rows: Tensor, factors: Tensor | None = None) -> Tensor:
        factors = None if factors is None else factors.index_select(0, self.by_member)
        return _bags(self.groups_by_member, rows, self.member_starts, factors)

    def products(self, members: Tensor, groups: Tensor) -> Tensor:
        each = members.index_select(0, self.members).mul_(groups.index_select(0, self.groups))
        return each @ each.new_ones(each.shape[1])


def _bags(indices: Tensor, rows: Tensor, starts: Tensor, factors: Tensor | None) -> Tensor:
    rows = rows.detach().contiguous()
    return embedding_bag(indices, rows, starts, mode="sum", per_sample_weights=factors)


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

    def _call(
        self, kernel: Callable[..., Any], rows: Tensor, more: Tensor | None, *shape: int
    ) -> Tensor:
        out = rows.new_zeros(shape)
        arrays = [None if each is None else each.contiguous() for each in (rows, more, out)]
        places = [None if each is None else ctypes.c_void_p(each.data_ptr()) for each in arrays]
        kernel(self.entries, ctypes.c_int64(rows.shape[1]), *places)
        return out

    def gather(self, rows: Tensor, factors: Tensor | None = None) -> Tensor:
        return self._call(self.library.gather, rows, factors, len(self.sizes), rows.shape[1])

    def scatter(self, rows: Tensor, factors: Tensor | None = None) -> Tensor:
        return self._call(self.library.scatter, rows, factors, self.member_count, rows.shape[1])

    def products(self, members: Tensor, groups: Tensor) -> Tensor:
        return self._call(self.library.products, members, groups, len(self.members))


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
        self.kernels = (
            _CompiledKernels(sizes, members, member_count, self.library)
            if self.library and device == "cpu"
            else _TorchKernels(sizes, members, member_count, device)
        )

    def sums(self, rows: Tensor) -> Tensor:
        """For each group, the sum of its members' rows."""
        return _LinearMap.apply(rows, self.kernels.gather, self.kernels.scatter)

    def shares(self, rows: Tensor) -> Tensor:
        """For each member, the sum of its groups' rows."""
        return _LinearMap.apply(rows, self.kernels.scatter, self.kernels.gather)

    def products(self, member_rows: Tensor, group_rows: Tensor) -> Tensor:
        """For each entry, the dot product of its member's row and its group's."""
        return _Products.apply(member_rows, group_rows, self.kernels)


class _LinearMap(torch.autograd.Function):
    """Applies a linear function, given its transpose, which is then its gradient."""

    @staticmethod
    def forward(context: Any, rows: Tensor, function: Any, transpose: Any) -> Tensor:
        context.transpose = transpose
        return function(rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.transpose(gradient), None, None


class _Products(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, members: Tensor, groups: Tensor, kernels: Any) -> Tensor:
        context.save_for_backward(members, groups)
        context.kernels = kernels
        return kernels.products(members, groups)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        members, groups = context.saved_tensors
        kernels = context.kernels
        return kernels.scatter(groups, gradient), kernels.gather(members, gradient), None
