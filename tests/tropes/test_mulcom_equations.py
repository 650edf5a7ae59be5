"""MulCom, MSRRN and RRN against the paper's equations, written out one film, node and trope at a time."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from tropeline.training.loop import Training
from tropeline.tropes import batches
from tropeline.tropes.batches import Film
from tropeline.tropes.fitting import weighted_cross_entropy
from tropeline.tropes.layers import QuickDropout
from tropeline.tropes.models.mulcom import Config, MulCom

WIDTH, HEADS, STEPS = 8, 2, 3
MULCOM = Config(
    streams=["word", "sentence", "relation"],
    width=WIDTH,
    reasoning_steps=STEPS,
    heads=HEADS,
    dropout=0.2,
    stream_dropout=0.3,
    bert_stream_rate=1,
    positive_weight=2,
    training=Training(epochs=1, batch_size=8, learning_rate=0.01, patience=1),
)
ROWS = {
    "rrn": replace(MULCOM, streams=["relation"], last_step_only=True),
    "msrrn": replace(MULCOM, streams=["relation"]),
    "msrrn_word": replace(MULCOM, streams=["word", "relation"]),
    "msrrn_sent": replace(MULCOM, streams=["sentence", "relation"]),
    "mulcom": MULCOM,
}
every_row = pytest.mark.parametrize("config", ROWS.values(), ids=ROWS)


def film(bag, sentences, nodes, ends):
    rng = np.random.default_rng(sentences)
    vectors = (rng.normal(size=(rows, 5)).astype(np.float16) for rows in (sentences, nodes, len(ends)))
    words, counts = np.array(list(bag.items()), np.int32).reshape(-1, 2).T
    return Film(words, counts, *vectors, np.array(ends, np.int32).reshape(-1, 2))


TINY = film({4: 3, 0: 1, 7: 2}, 3, 5, [(0, 1), (1, 1), (1, 2), (0, 2), (2, 3)])  # node 4 stands alone
LONG = film(dict.fromkeys(range(20), 2), 70, 12, [(n, n + 1) for n in range(11)])
BARE = film({}, 1, 0, [])
FILMS = [LONG, BARE, TINY]


def network_for(config):
    torch.manual_seed(0)
    network = MulCom(3, torch.randn(20, 6), 5, config).eval()
    with torch.no_grad():  # so that no bias is zero
        for parameter in network.parameters():
            parameter += 0.1 * torch.randn_like(parameter)
    return network


def rows_of(vectors):
    return list(torch.tensor(vectors).float())


def total(vectors):
    return sum(vectors, torch.zeros(WIDTH))


def lstm(weights, x, h, c):
    w_input, w_hidden, b_input, b_hidden = weights.parameters()
    i, f, g, o = (w_input @ x + b_input + w_hidden @ h + b_hidden).chunk(4)
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return o.sigmoid() * c.tanh(), c


def attend(query, keys, values):
    weights = [torch.exp(query @ key / math.sqrt(len(query))) for key in keys]
    return sum(weight / sum(weights) * value for weight, value in zip(weights, values, strict=True))


def multi_head(weights, sequence):
    """Each element of MultiHead(sequence, sequence, sequence)."""
    projected = [(weights.in_proj_weight @ h + weights.in_proj_bias).view(3, HEADS, -1) for h in sequence]
    queries, keys, values = torch.stack(projected).unbind(1)  # steps x heads x a head's width
    for query in queries:
        yield weights.out_proj(torch.cat([attend(query[n], keys[:, n], values[:, n]) for n in range(HEADS)]))


def relation_items(msrrn, film, config):
    x, e = [msrrn.project_node(node) for node in rows_of(film.nodes)], {}
    for (i, j), edge in zip(film.ends.tolist(), rows_of(film.edges), strict=True):
        e[i, j] = e[j, i] = msrrn.project_edge(edge)

    def message(*inputs):
        return msrrn.message_out(msrrn.message_in(torch.cat(inputs)).relu())

    nodes, h, c, omega = range(len(x)), list(x), [torch.zeros(WIDTH)] * len(x), []
    for _ in range(STEPS):
        m = [total(message(e[i, j], h[i], h[j]) for j in nodes if (i, j) in e) for i in nodes]
        for i in nodes:
            h[i], c[i] = lstm(msrrn.update, torch.cat([x[i], m[i]]), h[i], c[i])
        omega.append(list(h))
    if config.last_step_only:
        return h
    return [total(multi_head(msrrn.over_steps, [step[i] for step in omega])) for i in nodes]


def word_items(words, film, config):
    return [words.project(words.vectors.weight[word]) for word in film.words.repeat(film.word_counts)]


def sentence_items(sentences, film, config):
    items, h, c = [], torch.zeros(WIDTH), torch.zeros(WIDTH)
    for sentence in map(sentences.project, rows_of(film.sentences)):
        h, c = lstm(sentences.rnn, sentence, h, c)
        items.append(sentence + h)
    return items


ITEMS = {"word": word_items, "sentence": sentence_items, "relation": relation_items}


def reference_logits(network, film, config):
    items = {name: ITEMS[name](stream.processor, film, config) for name, stream in network.streams.items()}
    logits = []
    for trope in network.tropes:
        r = torch.zeros(WIDTH)
        shares = network.stream_attention(trope).softmax(0)
        for share, (name, stream) in zip(shares, network.streams.items(), strict=True):
            choices = [torch.zeros(WIDTH), *items[name]]
            size = torch.tensor([math.log(len(choices) / stream.processor.typical_size)])
            attended = attend(stream.query(trope), choices, choices) + stream.size(size)
            r = r + share * (attended + stream.output(attended))
        classified = network.classifier_out(network.classifier_in(torch.cat([r, trope])).relu())
        logits.append(classified[0] + r @ trope / math.sqrt(WIDTH))
    return torch.stack(logits)


@pytest.mark.parametrize("row", ["rrn", "msrrn"])
def test_reasoning_follows_section_4_3(row):
    msrrn = network_for(ROWS[row]).streams["relation"].processor
    nodes, real = msrrn([LONG, TINY], torch.device("cpu"))
    torch.testing.assert_close(nodes[1, real[1]], torch.stack(relation_items(msrrn, TINY, ROWS[row])))


@every_row
def test_logits_and_gradients_follow_section_4_2(config):
    network, films = network_for(config), [TINY, BARE]
    fast, slow = network(films), torch.stack([reference_logits(network, film, config) for film in films])
    torch.testing.assert_close(fast, slow)
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    torch.testing.assert_close(*(torch.autograd.grad(logits.sum(), trained) for logits in (fast, slow)))


def test_the_loss_weighs_positives_by_p():
    logits, labels = torch.tensor([[0.5, -1], [2, 0]]), np.array([[True, False], [False, True]])
    likelihoods = zip(labels.flat, logits.sigmoid().flatten().tolist(), strict=True)
    expected = np.mean([-(3 * y * math.log(s) + (1 - y) * math.log(1 - s)) for y, s in likelihoods])
    assert weighted_cross_entropy(logits, labels, 3).item() == pytest.approx(expected)


@every_row
def test_scores_do_not_depend_on_the_batch(config):
    network = network_for(config)
    torch.testing.assert_close(network(FILMS), torch.cat([network([film]) for film in FILMS]))


def test_scores_do_not_depend_on_padding(monkeypatch):
    network = network_for(MULCOM)
    usual = network(FILMS)
    monkeypatch.setattr(batches, "rounded_up", lambda size: size + 50)
    torch.testing.assert_close(network(FILMS), usual)


@every_row
def test_scores_do_not_depend_on_the_order_of_nodes_or_edges(config):
    network, order = network_for(config), np.array([3, 0, 4, 2, 1])
    ends = order.argsort()[TINY.ends[::-1, ::-1]]
    shuffled = TINY._replace(nodes=TINY.nodes[order], edges=TINY.edges[::-1], ends=ends)
    torch.testing.assert_close(network([shuffled]), network([TINY]))


@every_row
def test_a_batch_without_characters_or_known_words_can_be_trained_on(config):
    network = network_for(replace(config, stream_dropout=0)).train()
    network([BARE]).sum().backward()
    assert all(p.grad.isfinite().all() for p in network.parameters() if p.requires_grad)


def test_streams_are_dropped_film_by_film_and_the_rest_scaled_up():
    network = network_for(replace(ROWS["msrrn_word"], dropout=0, stream_dropout=0.5))
    drawn = network.train()([TINY] * 400)
    assert len(drawn.round(decimals=2).unique(dim=0)) == 4
    with torch.no_grad():  # which leaves a function that is linear in the streams
        network.classifier_out.weight.zero_()
    torch.testing.assert_close(network([TINY] * 4000).mean(0), network.eval()([TINY])[0], atol=0.05, rtol=0)


def test_a_lone_stream_is_never_dropped():
    network = network_for(replace(ROWS["msrrn"], dropout=0))
    torch.testing.assert_close(network([TINY] * 20), network.train()([TINY] * 20))


def test_quick_dropout_drops_its_share_at_every_position_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = QuickDropout(0.2)(torch.ones(20_000, 4))
    assert dropped.unique().tolist() == [0, 1.25]
    torch.testing.assert_close(dropped.mean(0), torch.ones(4), atol=0.015, rtol=0)
