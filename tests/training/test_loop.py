import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from tropeline.core.errors import TropelineError
from tropeline.training.loop import Training, fit
from tropeline.training.sampling import shuffled_batches

SETTINGS = Training(epochs=10, batch_size=1, learning_rate=0.1, patience=2)


def test_training_stops_early_and_keeps_the_best_epochs_weights(tmp_path):
    network, scores, seen = torch.nn.Linear(1, 1), iter([1, 3, 2, 3, 9]), []

    def validate():
        seen.append(network.bias.item())
        return next(scores)

    history = fit(
        network,
        SETTINGS,
        batches=lambda rng: [torch.ones(1)],
        loss=lambda batch: network(batch).sum(),
        validate=validate,
        seed=0,
        checkpoint=tmp_path / "best.safetensors",
    )
    assert [epoch.validation for epoch in history] == [1, 3, 2, 3]
    assert seen[0] > seen[1] > seen[2]
    assert network.bias.item() == seen[1] == load_file(tmp_path / "best.safetensors")["bias"].item()
    assert not network.training


def test_a_diverged_run_is_an_error_and_no_result():
    network = torch.nn.Linear(1, 1)
    batches = [torch.tensor([torch.nan])]
    with pytest.raises(TropelineError, match="learning_rate"):
        fit(
            network,
            SETTINGS,
            batches=lambda _: batches,
            loss=lambda b: network(b).sum(),
            validate=float,
            seed=0,
        )


def test_an_epoch_holds_each_row_once():
    batches = shuffled_batches(np.random.default_rng(0), np.arange(103) % 7, 4)
    assert sorted(np.concatenate(batches)) == list(range(103))
    assert max(map(len, batches)) == 4
