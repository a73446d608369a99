"""Batches from any number of shards, with only some of them in memory at once."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Batch = TypeVar("Batch", covariant=True)

HELD_OUT_SHARE = 0.03
FEWEST_POSITIONS = 100


class Group(Protocol[Batch]):
    """The positions of some shards, game by game."""

    def __len__(self) -> int: ...

    def batch(self, chosen: NDArray[np.int64]) -> Batch: ...


class ShardStream(Generic[Batch]):
    """Each group takes its shards from all along the list, so that all groups are alike."""

    def __init__(
        self,
        shards: Sequence[Path],
        read: Callable[[Sequence[Path]], Group[Batch]],
        group_bytes: int,
        batch_size: int,
        seed: int,
    ) -> None:
        total = sum(shard.stat().st_size for shard in shards)
        count = min(math.ceil(total / group_bytes), len(shards)) or 1
        self.groups = [shards[first::count] for first in range(count)]
        self.read, self.batch_size = read, batch_size
        self.random = np.random.default_rng(seed)
        group = read(self.groups[0])
        if len(group) < FEWEST_POSITIONS:
            raise ValueError(f"the shards have only {len(group)} positions to learn from")
        # The end of the first group, so that they are of other games than those that are taught.
        self.first_size = len(group) - max(int(len(group) * HELD_OUT_SHARE), 1)
        self.held_out = list(self._batches(group, np.arange(self.first_size, len(group))))
        #: About how many positions there are in all.
        self.size = len(group) * count
        self.in_memory: dict[int, Group[Batch]] = {0: group}

    def _batches(self, group: Group[Batch], chosen: NDArray[np.int64]) -> Iterator[Batch]:
        return map(group.batch, np.array_split(chosen, math.ceil(len(chosen) / self.batch_size)))

    def _group(self, number: int) -> Group[Batch]:
        if number not in self.in_memory:
            self.in_memory.clear()
            self.in_memory[number] = self.read(self.groups[number])
        return self.in_memory[number]

    def sample(self, size: int) -> Batch:
        """At most this many positions, from games all along the first group."""
        stride = math.ceil(self.first_size / size)
        return self._group(0).batch(np.arange(0, self.first_size, stride))

    def epoch(self) -> Iterator[tuple[float, Batch]]:
        """Every position but those held out, in a new order, with the share that is done so far."""
        for done, number in enumerate(self.random.permutation(len(self.groups)).tolist()):
            size = len(self._group(number)) if number else self.first_size
            if size == 0:
                continue
            batches = self._batches(self._group(number), self.random.permutation(size))
            for step, batch in enumerate(batches):
                yield (done + step * self.batch_size / size) / len(self.groups), batch
