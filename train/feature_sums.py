"""Sums of rows over sparse features, with a gradient that is as quick as the sum."""

import numpy as np
import torch
from incidence import LinearMap
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag, pad


class FeatureSets:
    """A batch of sets. It lists each feature's sets once, which PyTorch would do at every step."""

    def __init__(self, features: NDArray[np.int16], count: int, device: str) -> None:
        """A set is a row of `features`, which are below `count`. -1 stands for none."""
        padded = np.where(features < 0, np.int16(count), features)
        owners = np.argsort(padded, axis=None, kind="stable") // padded.shape[1]
        sizes = np.bincount(padded.ravel(), minlength=count + 1)
        self.features = torch.from_numpy(padded).to(device)
        self.owners = torch.from_numpy(owners.astype(np.int16)).to(device)
        self.starts = torch.from_numpy(sizes.cumsum() - sizes).to(device)

    def sums(self, rows: Tensor) -> Tensor:
        """For each set, the sum of its features' rows."""
        return LinearMap.apply(pad(rows, (0, 0, 0, 1)), self._gather, self._scatter)

    def _gather(self, rows: Tensor) -> Tensor:
        return embedding_bag(self.features.long(), rows.detach(), mode="sum")

    def _scatter(self, rows: Tensor) -> Tensor:
        return embedding_bag(self.owners.long(), rows.contiguous(), self.starts, mode="sum")
