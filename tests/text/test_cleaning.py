import re
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tropeline.text.cleaning import clean, normalise
from tropeline.text.story import Span

PLOT = 'Zoë, a well-known thief, says "I won\'t go"—and stays... Ann (Jo Smith) finds the file. Bob flees.'


@pytest.mark.parametrize(
    "typed",
    [
        PLOT.replace('"I', "“I").replace('go"', "go”").replace("'", "’").replace("...", "…"),
        PLOT.replace(" ", "\xa0"),
        PLOT.replace(" ", " \t "),
        PLOT.replace("—", " -- "),
        PLOT.replace("fi", "ﬁ").replace("thief", "thi\u00adef"),
        unicodedata.normalize("NFD", PLOT),
        f"\ufeff  {PLOT}\r\n\r\n",
        *(textwrap.fill(PLOT, width).replace("\n", "\r\n") for width in (12, 25, 60)),
    ],
)
def test_typography_does_not_change_what_a_model_sees(typed):
    assert normalise(typed) == PLOT
    assert clean(typed).text == PLOT.replace(" (Jo Smith)", "")


@pytest.mark.parametrize(
    ("raw", "mended"),
    [
        ("They go outside.Later it rains.", "They go outside. Later it rains."),
        ("She joins the CIA.Ann objects.", "She joins the CIA. Ann objects."),
        ('He says "Go."Ann goes.', 'He says "Go." Ann goes.'),
        ('Ann left."Stay," Bob said.', 'Ann left. "Stay," Bob said.'),
        ("Ann left.'Stay,' Bob said.(He is sad.)", "Ann left. 'Stay,' Bob said. (He is sad.)"),
        ("A well- \n\tknown thief wont go.", "A well-known thief won't go."),
        ('Ann (Ștefan Roe/Jo "JJ" Smith) and Bob (Al Roe, uncredited) run.', "Ann and Bob run."),
        ("== Plot ==\nOne. == End == Two.", "One.\n\nTwo."),
        ("Ann,Bob,and Cy", "Ann, Bob, and Cy"),
        ("Ann (Jo Smith), Bob [Al de la Mar] and Cy (voiced by Cher) run.", "Ann, Bob and Cy run."),
        ("One.\n=== Part 2 ===\nTwo.[4]", "One.\n\nTwo."),
        ("She doesnt know hes gone, and theyre late.", "She doesn't know he's gone, and they're late."),
    ],
)
def test_faults_of_synopses_are_mended(raw, mended):
    assert clean(raw).text == mended


@pytest.mark.parametrize(
    "text",
    [
        "Ann (who is armed) pays $3.50 to a Ph.D. from the U.S.A. at 5 p.m.",
        "They were well, and he (Bob) was ill.",
        "One.\n\nTwo.",
        "The killer (Al Roe, dressed as a nurse) hears her (voice of his dead mother).",
        "Ann (Mrs. Roy) kills her father (Lord Ash). Lord Ash is buried at home (New York).",
        "Im meets the Whos, as is his wont.",
        "She types x == y. Later a == b.",
    ],
)
def test_sound_text_is_left_alone(text):
    assert clean(text).text == text


FRAGMENTS = ["Ann", "dies", ".", " ", "\r\n", "“", "…", "--", " (Jo Smith)", "== A ==", "\u200b", ","]


@given(st.lists(st.sampled_from(FRAGMENTS)), st.lists(st.sampled_from(FRAGMENTS)))
def test_offsets_lead_back_to_the_original(before, after):
    raw = "".join(before) + " xylem " + "".join(after)
    cleaned = clean(raw)
    if (start := cleaned.text.find("xylem")) >= 0:  # or else it stood in a heading
        assert cleaned.original(Span(start, start + 5)) == (raw.index("xylem"), raw.index("xylem") + 5)


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3)).map("".join))
def test_any_clean_text_is_tidy_and_its_words_lead_back_in_order(raw):
    cleaned = clean(raw)
    assert cleaned.text == cleaned.text.strip()
    assert not re.search("[\r\t“\u200b]|  ", cleaned.text)
    spans = [cleaned.original(Span(*word.span())) for word in re.finditer(r"\w+", cleaned.text)]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(raw) for start, end in spans)


def test_a_span_excludes_what_was_removed_beside_it():
    raw = "  Ann Roy (Jo Smith) dies.Bob flees."
    cleaned = clean(raw)
    spans = [cleaned.original(span) for span in (Span(0, 7), Span(0, 13), Span(14, 17))]
    assert [raw[start:end] for start, end in spans] == ["Ann Roy", "Ann Roy (Jo Smith) dies.", "Bob"]
