"""The Muon optimizer (Keller Jordan and others, 2024): momentum, made nearly orthogonal.

PyTorch's own always works in bfloat16, which is several times slower where it must be emulated.
"""

import torch
from torch import Tensor

MOMENTUM, WEIGHT_DECAY = 0.9, 0.03
# Each round of this odd polynomial draws a matrix's singular values towards 1.
LINEAR, CUBIC, QUINTIC = 3.4445, -4.775, 2.0315
ROUNDS = 4
ADAMS_STEP = 0.2  # the root mean square of Adam's steps, so that one learning rate suits both


def has_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())


class Muon(torch.optim.Optimizer):  # type: ignore[misc]  # to mypy, PyTorch is `Any`
    def __init__(self, groups: list[dict[str, list[Tensor]]]) -> None:
        super().__init__(groups, {"lr": 0.0})

    def step(self) -> None:
        for group in self.param_groups:
            for matrix in group["params"]:
                trend = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
                trend.lerp_(matrix.grad, 1 - MOMENTUM)
                direction = _orthogonal(matrix.grad.lerp(trend, MOMENTUM))
                matrix.data *= 1 - group["lr"] * WEIGHT_DECAY
                matrix.data -= (
                    group["lr"] * ADAMS_STEP * max(matrix.shape) ** 0.5 * direction.float()
                )


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:  # the square below is cheaper this way round
        return _orthogonal(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    if has_bfloat16():
        matrix = matrix.bfloat16()
    for _ in range(ROUNDS):
        square = matrix @ matrix.T
        higher_powers = square.addmm(square, square, beta=CUBIC, alpha=QUINTIC)
        matrix = matrix.addmm(higher_powers, matrix, beta=LINEAR)
    return matrix
