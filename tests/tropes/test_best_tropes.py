from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from tropeline.core.errors import TropelineError
from tropeline.evaluation import audit
from tropeline.evaluation.cards import calibrate
from tropeline.evaluation.decisions import Scored
from tropeline.text.story import Span, Story
from tropeline.tropes import stacking
from tropeline.tropes.glossary import Entry, read_glossary
from tropeline.tropes.models import best
from tropeline.tropes.scoring import mean_average_precision
from tropeline.tropes.stack import Stack
from tropeline.tropes.terms import Terms, count_terms

CONFIG = best.Config(
    2, stacking.KernelWeights(0.01, 0.3, 0.1), 1, extra_tropes=1, pooling=7, descriptions=True
)


@pytest.fixture
def described(splits, monkeypatch):
    descriptions = [
        stacking.Example(count_terms(w, True), 0, np.eye(8)[[n]])
        for n, w in [(3, "dies"), (0, "x"), (5, "y")]
    ]
    monkeypatch.setattr(best, "descriptions", lambda films: descriptions)
    features = replace(splits[0].features, made_with={"encoder": {}})
    return [
        replace(
            films, features=features, tags=[["extra", *np.array(films.tropes)[row]] for row in films.labels]
        )
        for films in splits
    ]


def test_it_learns_from_words_and_sentences_and_its_weights_are_all_of_it(described):
    training, validation = described
    trained, unseen = best.train(training, validation, CONFIG, seed=0), replace(validation)
    assert mean_average_precision(validation.labels[:, :2], trained.predict(validation)[:, :2]) > 95
    stack = Stack.from_weights(trained.vocabulary, trained.weights)
    scores = stack.judge(unseen.stories[0], unseen.features.sentences[unseen.ids[0]]).scores
    np.testing.assert_array_equal(scores, trained.predict(unseen)[0])


def test_validation_is_scored_by_weights_that_never_saw_its_labels(described):
    training, validation = described
    relabelled = replace(validation, tags=validation.tags[::-1])
    honest, other = (
        best.train(training, films, CONFIG, 0).predict(films) for films in (validation, relabelled)
    )
    np.testing.assert_array_equal(honest, other)


def test_leave_one_out_scores_equal_refitting_without_the_film():
    inputs, targets = np.random.default_rng(0).normal(size=(2, 12, 3)).astype(np.float32)
    gram = inputs @ inputs.T
    refitted = gram[0, 1:] @ np.linalg.solve(gram[1:, 1:] + 2 * np.eye(11), targets[1:])
    np.testing.assert_allclose(stacking._ridge(gram, targets, 2)[1][0], refitted, atol=1e-5)


def test_terms_are_scikit_learns_and_sentences_add_up_to_the_story():
    texts = ["Ann ran. Bob ran and ran.", "Bob sang to Ann", "Zoë sang", "a"]
    counts = [count_terms(text, stemmed=False) for text in texts]
    terms = Terms.fit(counts, min_films=1, stemmed=False)
    expected = TfidfVectorizer(sublinear_tf=True).fit_transform(texts).toarray()
    np.testing.assert_allclose(terms.matrix(counts).toarray(), expected)
    shares = terms.by_sentence(Story(texts[0], [Span(0, 8), Span(9, 25)]), np.eye(expected.shape[1]))
    np.testing.assert_allclose(shares.sum(axis=0), expected[0])


def test_calibration_mends_scores_that_are_too_sure():
    rng = np.random.default_rng(0)
    chances = rng.beta(1, 5, (4000, 5))
    labels, scores = rng.random(chances.shape) < chances, 3 * chances / (1 + 2 * chances)
    assert audit.calibration_error(audit.reliability(labels, scores)) > 10
    assert audit.calibration_error(audit.reliability(labels, calibrate(Scored(labels, scores))(scores))) < 1


def test_the_glossary_finds_a_trope_however_it_is_spelt_and_refuses_a_slip(tmp_path):
    path, rows = (
        tmp_path / "glossary.toml",
        [{"name": n, "category": "C", "definition": "Own."} for n in ("Big-Bad", "B")],
    )
    path.write_text('["big bad"]\nmeaning = "A villain."\nexamples = ["He plots."]')
    assert read_glossary(path, rows) == [
        Entry("Big-Bad", "C", "A villain.", ["He plots."]),
        Entry("B", "C", "Own."),
    ]
    path.write_text('["big bad"]\nexamples = "He plots."')
    with pytest.raises(TropelineError, match=r"\[big bad\] may hold"):
        read_glossary(path, rows)
