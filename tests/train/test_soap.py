"""The optimiser of Gomoku's network."""

import subprocess

from program import ROOT, TORCH_PYTHON

REGRESSION = """
import torch
from fitting import set_rate
from soap import Soap

for optimiser_of in (lambda parameters: Soap(parameters, 0), torch.optim.Adam):
    torch.manual_seed(0)
    truth, weights = torch.randn(40, 8) / 4, torch.nn.Parameter(torch.zeros(40, 8))
    optimiser = optimiser_of([weights])
    for step in range(300):
        inputs = torch.randn(64, 1) + torch.randn(64, 40) / 20
        set_rate(optimiser, 0.02, step / 300)
        optimiser.zero_grad()
        (inputs @ (weights - truth)).square().mean().backward()
        optimiser.step()
    print(float((weights - truth).norm() / truth.norm()))
"""


def test_it_tells_apart_inputs_that_nearly_always_come_together_better_than_adam():
    said = subprocess.check_output([TORCH_PYTHON, "-B", "-c", REGRESSION], cwd=ROOT / "train")
    by_soap, by_adam = map(float, said.split())
    assert by_soap < by_adam / 2
