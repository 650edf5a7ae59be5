"""Fits the head of the `best` order network, so that true orders are the likeliest of all orders.

A stack holds passages of one length, in story order: passages x paragraphs x paragraphs x width.
"""

from collections.abc import Callable, Sequence
from itertools import permutations

import numpy as np
import torch
from torch import Tensor

from tropeline.order.odds import Odds

MOST_PARAGRAPHS = 5  # of a passage that count, since each of their orders is scored
MOST_STEPS = 500
SCALE_PENALTY = 1  # keeps the scales near 1 when few passages are held out


def fit_head(vectors: Sequence[np.ndarray], distant_weight: float, penalty: float) -> np.ndarray:
    """2 x width, from stacks of the encoder's vectors."""
    shape = (2, vectors[0].shape[-1])
    return _fit(vectors, lambda stack, head: stack @ head.T, shape, distant_weight, penalty)


def fit_scales(scores: Sequence[np.ndarray], distant_weight: float) -> np.ndarray:
    """Calibrates the head's two scores, on held-out stacks of them. It never turns a pair's answer round."""
    logs = _fit(scores, lambda stack, logs: stack * logs.exp(), (2,), distant_weight, SCALE_PENALTY)
    scales: np.ndarray = np.exp(logs)
    return scales


def surprise(scores: Tensor, distant_weight: float) -> Tensor:
    """The negative log-likelihood of a stack's true orders. For pairs, that is the logistic loss."""
    count = min(scores.shape[1], MOST_PARAGRAPHS)
    joins, pairs = Odds.of_table(scores[:, :count, :count]).gains(distant_weight)
    orders, (earlier, later) = (
        torch.tensor([*permutations(range(count))]),
        torch.triu_indices(count, count, 1),
    )
    of_joins, of_pairs = (
        joins[:, orders[:, :-1], orders[:, 1:]],
        pairs[:, orders[:, earlier], orders[:, later]],
    )
    return -torch.log_softmax(of_joins.sum(-1) + of_pairs.sum(-1), dim=-1)[:, 0].sum()


def _fit(
    stacks: Sequence[np.ndarray],
    score: Callable[[Tensor, Tensor], Tensor],
    shape: tuple[int, ...],
    distant_weight: float,
    penalty: float,
) -> np.ndarray:
    """The values with which `score` makes the stacks least surprising, under a ridge penalty."""
    values = torch.zeros(shape, dtype=torch.double, requires_grad=True)
    optimiser = torch.optim.LBFGS([values], max_iter=MOST_STEPS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        surprises = (surprise(score(torch.from_numpy(stack), values), distant_weight) for stack in stacks)
        total = sum(surprises, penalty / 2 * values.square().sum())
        [values.grad] = torch.autograd.grad(total, values)
        return total.detach()

    optimiser.step(loss)
    return values.detach().float().numpy()
