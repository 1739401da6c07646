"""Tensors, and the CRF against pytorch-crf and enumeration. They run where torch and pytorch-crf are installed."""

import copy

import numpy as np
import pytest
from decoder_cases import every_path, shares

import gamblor

torch = pytest.importorskip("torch")
torchcrf = pytest.importorskip("torchcrf")


@pytest.mark.parametrize("tags", [1, 5, 20])
@pytest.mark.parametrize("batch_first", [False, True])
@pytest.mark.parametrize("reduction", ["none", "sum", "mean", "token_mean"])
def test_the_loss_its_gradients_and_the_tags_are_pytorch_crfs(tags, batch_first, reduction):
    torch.manual_seed(tags)
    theirs = torchcrf.CRF(tags, batch_first).double()
    ours = gamblor.torch.CRF(tags, batch_first).double()
    ours.load_state_dict(theirs.state_dict())
    inputs = (
        torch.randn(4, 7, tags).double(),
        torch.randint(tags, (4, 7)),
        torch.arange(7) < torch.tensor([[7], [1], [4], [4]]),
    )
    emissions, gold, mask = (each if batch_first else each.transpose(0, 1) for each in inputs)
    emissions.requires_grad_()
    weights = torch.randn(4) if reduction == "none" else 2

    def answers(crf):
        likelihood = crf(emissions, gold, mask, reduction)
        return likelihood, *torch.autograd.grad((weights * likelihood).sum(), [emissions, *crf.parameters()])

    torch.testing.assert_close(answers(ours), answers(theirs), rtol=1e-9, atol=1e-9)
    assert ours.decode(emissions, mask) == theirs.decode(emissions, mask)


def test_only_tags_that_obey_the_rules_count():
    torch.manual_seed(0)
    allowed = np.array([[1, 1, 0], [1, 1, 1], [1, 1, 1]], bool)
    rules = {"max_stay": 2, "max_moves": 3}
    crf = copy.deepcopy(
        gamblor.torch.CRF(3, True, allowed=allowed, allowed_start=[True, True, False], **rules).double()
    )
    emissions = torch.randn(1, 5, 3).double().requires_grad_()
    gold = (0, 1, 2, 2, 0)
    start, end, transitions = (each.detach().numpy() for each in crf.parameters())
    model = {
        "log_transition": np.where(allowed, transitions, -np.inf),
        "log_init": np.r_[start[:2], -np.inf],
        "log_final": end,
    }
    found = every_path(model | rules, 3, emissions[0].detach().numpy(), None, {}, None)
    expected = next(score for score, path in found if path == gold) - shares(found, 3)[0]
    assert crf(emissions, torch.tensor([gold])).item() == pytest.approx(expected, abs=1e-12)
    assert crf.decode(emissions) == [list(found[0][1])]
    assert torch.autograd.gradcheck(lambda *_: crf(emissions, torch.tensor([gold])), [emissions, *crf.parameters()])
    with pytest.raises(gamblor.InputError, match="tags of sequence 0 are impossible"):
        crf(emissions, torch.tensor([[0, 2, 0, 0, 1]]))


def test_steps_that_are_masked_are_left_out():
    crf = gamblor.torch.CRF(3, True)
    emissions = torch.randn(1, 4, 3)
    mask = torch.tensor([[1, 0, 1, 1]])
    gold = torch.tensor([[1, -100, 2, 0]])
    on = [0, 2, 3]
    assert crf(emissions, gold, mask) == crf(emissions[:, on], gold[:, on])


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "bfloat16"])
def test_a_tensor_in_gives_tensors_out(dtype):
    logs = torch.randn(2, 6, 3).log_softmax(-1).to(getattr(torch, dtype)).requires_grad_()
    array = logs.detach().double().numpy()
    decoder = gamblor.Decoder(torch.randn(3, 3, requires_grad=True))
    calls = [
        lambda logs: decoder.viterbi(logs, torch.tensor([6, 2]), end=torch.tensor([0, 1])),
        lambda logs: decoder.posteriors(logs[0], transitions=True),
        lambda logs: decoder.filter([logs[0], logs[1, :2]])[1],
        lambda logs: decoder.n_best(logs[0], 2),
        lambda logs: [decoder.sample(logs, 2, 0), decoder.score(logs[0], torch.zeros(6, dtype=int))],
        lambda logs: [(stream := decoder.stream()).push(logs[0]), stream.finish()],
        lambda logs: gamblor.viterbi_log(logs[0], torch.zeros(3, 3)),
        lambda logs: gamblor.forced_align(logs, torch.tensor([[1, 2], [2, 2]])),
    ]
    for call in calls:
        for ours, expected in zip(call(logs), call(array), strict=True):
            np.testing.assert_equal(ours.double().numpy(), expected)
    labels, scores = gamblor.forced_align(logs[:1], torch.tensor([[1, 2]], dtype=torch.int32))
    assert (labels.dtype, scores.dtype) == (torch.int32, logs.dtype)
    assert [span.token for span in gamblor.merge_tokens(labels[0], scores[0].exp())] == [1, 2]
