"""Sums and products over groups of any size, with gradients that are as quick."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag


class Incidence:
    """A list of entries, each of which puts a member in a group."""

    def __init__(
        self, sizes: NDArray[Any], members: NDArray[Any], member_count: int, device: str
    ) -> None:
        """`members` has those of each group in turn, and `sizes` how many those are."""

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

    def sums(self, rows: Tensor) -> Tensor:
        """For each group, the sum of its members' rows."""
        return LinearMap.apply(rows, self.gather, self.scatter)

    def shares(self, rows: Tensor) -> Tensor:
        """For each member, the sum of its groups' rows."""
        return LinearMap.apply(rows, self.scatter, self.gather)

    def products(self, member_rows: Tensor, group_rows: Tensor) -> Tensor:
        """For each entry, the dot product of its member's row and its group's."""
        return _Products.apply(member_rows, group_rows, self)


def _bags(indices: Tensor, rows: Tensor, starts: Tensor, factors: Tensor | None) -> Tensor:
    rows = rows.detach().contiguous()
    return embedding_bag(indices, rows, starts, mode="sum", per_sample_weights=factors)


class LinearMap(torch.autograd.Function):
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
    def forward(context: Any, members: Tensor, groups: Tensor, entries: Incidence) -> Tensor:
        context.save_for_backward(members, groups)
        context.entries = entries
        each = members.index_select(0, entries.members).mul_(groups.index_select(0, entries.groups))
        return each @ each.new_ones(each.shape[1])

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        members, groups = context.saved_tensors
        entries = context.entries
        return entries.scatter(groups, gradient), entries.gather(members, gradient), None
