"""SOAP (Vyas and others, 2024): Adam along the principal axes of each matrix's gradients.

Features that come together all get the same gradient. Adam takes a full step for each of them, and
the sum of those steps can switch a unit off for good. Along the axes they take one step together.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

MEAN_RATE, SQUARE_RATE = 0.05, 0.01
# Only so many rows are turned, as the cost grows with the square of their number.
MOST_BUSY_ROWS = 512
STEPS_TO_WATCH, STEPS_BETWEEN_TURNS = 10, 40


def axes_of(covariance: Tensor) -> Tensor:
    return torch.linalg.eigh(covariance.double())[1].to(covariance)


class Moments:
    """Of one matrix's gradients, as seen along the axes."""

    def __init__(self, matrix: Tensor) -> None:
        self.steps = -STEPS_TO_WATCH
        self.mean, self.square = torch.zeros_like(matrix), torch.zeros_like(matrix)
        count = min(len(matrix), MOST_BUSY_ROWS)
        self.busy_rows = torch.arange(count, device=matrix.device)
        self.row_axes = torch.eye(count).to(matrix)
        self.column_axes = torch.eye(matrix.shape[1]).to(matrix)
        self.row_covariance = torch.zeros_like(self.row_axes)
        self.column_covariance = torch.zeros_like(self.column_axes)

    def _turned(self, matrix: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        turned = matrix @ columns
        turned[self.busy_rows] = rows.T @ turned[self.busy_rows]
        return turned

    def _find_axes(self) -> None:
        row_axes, column_axes = axes_of(self.row_covariance), axes_of(self.column_covariance)
        rows, columns = self.row_axes.T @ row_axes, self.column_axes.T @ column_axes
        self.mean = self._turned(self.mean, rows, columns)
        self.square = self._turned(self.square, rows.square(), columns.square())
        self.row_axes, self.column_axes = row_axes, column_axes

    def direction(self, gradient: Tensor) -> Tensor:
        """In which the loss rises, after one more gradient. The first few only show the axes."""
        self.steps += 1
        if not self.row_covariance.any():
            self.busy_rows = gradient.norm(dim=1).topk(len(self.busy_rows)).indices
        busy = gradient[self.busy_rows]
        self.row_covariance.addmm_(busy, busy.T, beta=1 - SQUARE_RATE)
        self.column_covariance.addmm_(busy.T, busy, beta=1 - SQUARE_RATE)
        if self.steps % STEPS_BETWEEN_TURNS == 0:
            self._find_axes()
        if self.steps <= 0:
            return torch.zeros_like(gradient)
        turned = self._turned(gradient, self.row_axes, self.column_axes)
        self.mean.lerp_(turned, MEAN_RATE)
        self.square.lerp_(turned.square(), SQUARE_RATE)
        mean = self.mean / (1 - (1 - MEAN_RATE) ** self.steps)
        spread = (self.square / (1 - (1 - SQUARE_RATE) ** self.steps)).sqrt()
        steps = (mean / (spread + 1e-8)).clamp(-1, 1)
        return self._turned(steps, self.row_axes.T, self.column_axes.T)


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[nn.Parameter], decay: float) -> None:
        super().__init__(parameters, {"lr": 0.0})
        (self.group,), self.decay = self.param_groups, decay
        self.moments = {each: Moments(each.view(len(each), -1)) for each in self.group["params"]}

    def step(self) -> None:
        rate = self.group["lr"]
        for parameter, moments in self.moments.items():
            if parameter.grad is not None:
                direction = moments.direction(parameter.grad.view_as(moments.mean))
                parameter.data -= rate * (
                    direction.view_as(parameter) + self.decay * parameter.data
                )
