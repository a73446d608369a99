"""Writes a file of weights. docs/training.md draws the layout."""

import struct
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

MAGIC = b"plywise weights\n"
VERSION = 1


def whole(numbers: Tensor) -> NDArray[np.int64]:
    return np.array(numbers.detach().round().long().cpu().tolist(), np.int64)


def _name(text: str) -> bytes:
    return bytes([len(text)]) + text.encode("ascii")


def write_weights(path: Path, game: str, arrays: Mapping[str, NDArray[np.int64]]) -> None:
    body = _name(game)
    for name, array in arrays.items():
        if np.abs(array).max() > np.iinfo(np.int16).max:
            raise ValueError(f"the weights for {name} do not fit 16 bits")
        body += _name(name) + struct.pack("<I", array.size) + array.astype("<i2").tobytes()
    # The old file stays whole until the new one is.
    unfinished = path.with_name(path.name + ".part")
    unfinished.write_bytes(MAGIC + struct.pack("<II", VERSION, zlib.crc32(body)) + body)
    unfinished.replace(path)
