import pytest
import spacy
from spacy.tokens import Doc

import tropeline.characters.component  # noqa: F401


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("tropeline_coref")
    return nlp


@pytest.fixture(scope="module")
def doc(nlp):
    return nlp("Ann Roy (Jo Smith) meets Bob. She lends him her car, and he thanks her.")


def test_clusters_are_spans_of_the_document_as_given(doc):
    assert doc._.has_coref
    assert str(doc._.coref_clusters) == "[Ann Roy: [Ann Roy, She, her, her], Bob: [Bob, him, he]]"


def test_spans_and_tokens_know_their_cluster(doc):
    assert doc[9:10]._.coref_cluster.main.text == "Ann Roy"
    assert [cluster.main.text for cluster in doc[11]._.coref_clusters] == ["Bob"]
    assert not doc[3:5]._.is_coref and not doc[3]._.in_coref


def test_the_resolved_text_has_names_for_pronouns(doc):
    assert doc._.coref_resolved.endswith("Bob. Ann Roy lends Bob Ann Roy's car, and Bob thanks Ann Roy.")


def test_clusters_survive_serialising(nlp, doc):
    assert str(Doc(nlp.vocab).from_bytes(doc.to_bytes())._.coref_clusters) == str(doc._.coref_clusters)


def test_a_text_without_people_has_no_clusters(nlp):
    doc = nlp("Rain falls.")
    assert (doc._.has_coref, doc._.coref_clusters, doc._.coref_resolved) == (False, [], "Rain falls.")
