import numpy as np
import pytest
import torch

from tropeline.core.errors import TropelineError
from tropeline.hardware import best_device
from tropeline.training import checkpoints
from tropeline.training.loop import Training, fit
from tropeline.training.predicting import predict_in_batches
from tropeline.training.sampling import shuffled_batches

SETTINGS = Training(epochs=10, batch_size=1, learning_rate=0.1, patience=2)


def test_training_stops_early_and_keeps_the_best_epochs_weights():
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
    )
    assert [epoch.validation for epoch in history] == [1, 3, 2, 3]
    assert seen[0] > seen[1] > seen[2]
    assert network.bias.item() == seen[1]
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


def train(before_step=lambda rows: None, dropout=0.5):
    """The history and weights of three epochs of four steps."""
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Linear(3, 8), torch.nn.Dropout(dropout), torch.nn.Linear(8, 1))
    network, inputs = network.to(best_device()), torch.randn(32, 3).to(best_device())

    def error(rows):
        return (network(inputs[rows]).float()[:, 0] - inputs[rows].sum(1)).square().mean()

    def loss(rows):
        before_step(rows)
        return error(rows)

    history = fit(
        network,
        Training(epochs=3, batch_size=8, learning_rate=0.05, patience=3),
        batches=lambda rng: np.split(rng.permutation(32), 4),
        loss=loss,
        validate=lambda: -error(np.arange(32)).item(),
        seed=0,
    )
    return history, torch.nn.utils.parameters_to_vector(network.parameters()).tolist()


def interrupt(folder, after_steps):
    steps = iter(range(after_steps))
    with pytest.raises(StopIteration), checkpoints.resuming(folder):
        train(lambda rows: next(steps))


@pytest.mark.parametrize("steps", [0, 2, 4, 11])
def test_interrupted_training_goes_on_to_the_very_same_result(tmp_path, monkeypatch, steps):
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN", 0)
    undisturbed, rest = train(), []
    interrupt(tmp_path, steps)
    with checkpoints.resuming(tmp_path):
        assert train(rest.append) == undisturbed
    assert len(rest) == 12 - steps
    assert not tmp_path.exists()


def test_a_damaged_checkpoint_starts_training_afresh(tmp_path):
    interrupt(tmp_path, 6)
    [path] = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    with checkpoints.resuming(tmp_path):
        resumed = train()
    assert resumed == train()


def with_room_for(most):
    def check(rows):
        if len(rows) > most:
            raise torch.OutOfMemoryError

    return check


def test_a_batch_too_large_for_the_gpu_is_learnt_in_parts_to_the_same_weights(monkeypatch):
    monkeypatch.setattr("tropeline.training.loop.half_precision", lambda device: torch.float32)
    assert train(with_room_for(3), dropout=0)[1] == pytest.approx(train(dropout=0)[1], abs=1e-4)


def test_prediction_halves_its_batches_and_keeps_the_order_of_rows():
    def run(rows):
        with_room_for(2)(rows)
        return torch.tensor(rows)

    assert predict_in_batches(torch.nn.Linear(1, 1), run, np.arange(21) % 4, 8).tolist() == list(range(21))


def test_a_gpu_without_room_for_one_example_is_a_clear_error():
    with pytest.raises(TropelineError, match="CUDA_VISIBLE_DEVICES"):
        train(with_room_for(0))


def test_an_epoch_holds_each_row_once():
    batches = shuffled_batches(np.random.default_rng(0), np.arange(103) % 7, 4)
    assert sorted(np.concatenate(batches)) == list(range(103))
    assert max(map(len, batches)) == 4
