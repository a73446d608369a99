"""Reads and writes a file of weights. docs/training.md draws the layout."""

import struct
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

MAGIC = b"plywise weights\n"
LATEST_VERSION = 2


class Weights(NamedTuple):
    #: It tells which arrays a game has.
    version: int
    #: Each is flat, and in the file's units.
    arrays: dict[str, Tensor]


def whole(numbers: Tensor) -> NDArray[np.int64]:
    return np.array(numbers.detach().round().long().cpu().tolist(), np.int64)


def _name(text: str) -> bytes:
    return bytes([len(text)]) + text.encode("ascii")


def write_weights(
    path: Path, game: str, arrays: Mapping[str, NDArray[np.int64]], version: int = 1
) -> None:
    body = _name(game)
    for name, array in arrays.items():
        if np.abs(array).max() > np.iinfo(np.int16).max:
            raise ValueError(f"the weights for {name} do not fit 16 bits")
        body += _name(name) + struct.pack("<I", array.size) + array.astype("<i2").tobytes()
    # The old file stays whole until the new one is.
    unfinished = path.with_name(path.name + ".part")
    unfinished.write_bytes(MAGIC + struct.pack("<II", version, zlib.crc32(body)) + body)
    unfinished.replace(path)


def read_weights(path: Path, game: str) -> Weights:
    content = path.read_bytes()
    start = len(MAGIC) + 8
    version = int.from_bytes(content[len(MAGIC) : start - 4], "little")
    head = MAGIC + struct.pack("<II", version, zlib.crc32(content[start:]))
    if content[:start] != head or not 1 <= version <= LATEST_VERSION:
        raise ValueError(f"{path} is not a whole file of weights, of version 1 to {LATEST_VERSION}")
    if not content.startswith(_name(game), start):
        raise ValueError(f"{path} has no weights for {game}")
    arrays, at = {}, start + len(_name(game))
    while at < len(content):
        name_end = at + 1 + content[at]
        (count,) = struct.unpack_from("<I", content, name_end)
        numbers = np.frombuffer(content, "<i2", count, name_end + 4).astype(np.float32)
        arrays[content[at + 1 : name_end].decode("ascii")] = torch.from_numpy(numbers)
        at = name_end + 4 + 2 * count
    return Weights(version, arrays)
