"""The compiled sums against PyTorch's, which a GPU uses."""

import subprocess

from program import BUILD, ROOT, TORCH_PYTHON

COMPARE = """
import sys
from pathlib import Path
import numpy as np, torch
from incidence import Incidence

def answers(width):
    torch.manual_seed(width)
    padded = np.random.default_rng(width).integers(-9, 30, (50, 3)).clip(-1).astype(np.int16)
    entries = Incidence.of_padded(padded, 31, "cpu")
    members = torch.randn(31, width, requires_grad=True)
    sums = entries.sums(members)
    sums.square().sum().backward()
    return type(entries.kernels), torch.cat([sums, members.grad])

for width in (3, 4, 32, 128):
    Incidence.use_kernels_in(Path("no such folder"))
    plain, expected = answers(width)
    Incidence.use_kernels_in(Path(sys.argv[1]))
    compiled, found = answers(width)
    print(plain != compiled, torch.allclose(found, expected, rtol=1e-3, atol=1e-3))
"""


def test_sums_and_their_gradients_are_the_same():
    command = [TORCH_PYTHON, "-B", "-c", COMPARE, (BUILD / "train").absolute()]
    done = subprocess.run(command, cwd=ROOT / "train", capture_output=True, text=True)
    assert done.stdout == "True True\n" * 4, done.stderr
