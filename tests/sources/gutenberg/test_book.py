import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tropeline.core.errors import TropelineError
from tropeline.sources.gutenberg import read_book
from tropeline.sources.gutenberg.book import parse_book

START = "*** START OF THE PROJECT GUTENBERG EBOOK A TALE ***"
END = "*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***"
SMALL_PRINT = (
    "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\nRead these terms.\n\n"
    "You may not sue us.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*"
)
OLD_HEADER = "The Project Gutenberg Etext of A Tale"
OLD_END = "End of the Project Gutenberg Etext of A Tale"
LONG = "Ann walked on and on through the long wet grass. " * 40 + "Then she stopped."


def parse(*blocks):
    return parse_book("\n\n".join(blocks).encode(), "book")


def wrapped(*blocks):
    return parse("Give freely.", START, *blocks, END, "You may not sue us.")


def test_only_the_story_is_left_however_short(tmp_path):
    blocks = [
        START,
        "Note: Project Gutenberg also has an HTML version.",
        "Produced by A. Reader",
        "Ann ran.",
        END,
    ]
    for separator in ("\n", "\n\n", "\r\n\r\n", "\r\r\n\r\r\n", "\r\r", "\n \t\n"):
        (tmp_path / "book.txt").write_bytes(separator.join(blocks).encode())
        assert read_book(str(tmp_path / "book.txt")).paragraphs == ["Ann ran."]


@pytest.mark.parametrize(
    "blocks",
    [
        [START, "One.", "<<THIS ELECTRONIC VERSION IS OURS.\n\nDo not sell it.>>", "Two.", END],
        ["***START OF THIS PROJECT GUTENBERG EBOOK A TITLE THAT\nruns over.***", "One.", "Two.", END],
        ["*** START OF THE PROJECT GUTENBERG EBOOK 12", "One.", "Two.", END],
        [START, "One.", "Two.", OLD_END, END, SMALL_PRINT],
        [OLD_HEADER, "Send us money.", SMALL_PRINT, "One.", "Two.", OLD_END, "Send us more."],
        [OLD_HEADER, SMALL_PRINT, "Send us money.", SMALL_PRINT, "One.", "Two."],
        [OLD_HEADER, "One.", "Two.", OLD_END, SMALL_PRINT],
        [OLD_HEADER, "One.", "Two.", SMALL_PRINT],
        ["One.", "Two.", "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*"],
        ["One.", "Two."],
        [OLD_HEADER, "One.", "Two.", SMALL_PRINT, "Please send money to us."],
        [START, "One.", "Two.", "*END*THE SMALL PRINT!", *["You may not sue us."] * 3, END],
        [START, SMALL_PRINT, "One.", "Two.", END],
        ["Copyright laws are changing.", *["Send us money."] * 9, SMALL_PRINT, "One.", "Two."],
    ],
)
def test_wrapping_of_every_age_is_removed(blocks):
    assert parse(*blocks).paragraphs == ["One.", "Two."]


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("ASCII", "latin-1"), ("ISO-8859-1", "utf-8-sig"), ("UTF-8", "cp1252"), ("ASCII", "utf-16")],
)
@pytest.mark.parametrize("story", ["It cost £5.", "Zoé paid £5 at the café."])
def test_the_declared_encoding_is_not_believed(declared, encoding, story):
    text = "\n\n".join([f"Character set encoding: {declared}", START, story, END])
    assert parse_book(text.encode(encoding), "book").paragraphs == [story]


@pytest.mark.parametrize(
    "between",
    [
        "CHAPTER II",
        "Chapter the Second.",
        "II. In which it rains.",
        "* * * * *",
        "\n",
        "[Illustration: Ann, as she ran.]",
        "[Illustration: Ann.\n\nShe is shown running.]",
        "{Ann runs: p12.jpg}",
        "[1] So the neighbours say.",
        "* So they say.\n** And others too.",
        "[Footnote 1: So they say.\n\nOthers differ.]",
        "Footnote 1:\n\n  So they say.\n\n  Others differ.",
        "FOOTNOTES:\n\n{1} So they say.\n\nOthers differ.\n\nTHE NEXT TALE",
        "CONTENTS\n\nI. How it began\nII. How it went on",
        "The well of souls . . . . . . 1\nA bad day for geese . . . . . 17",
        "The Well\nA Bad Day for Geese",
        "THE NEXT TALE",
        "The Goose and the Well",
        "WHO KILLED BOB?",
        "Who Killed Bob?",
        "_The Wedding._",
        "1 Naval term for an old and leaky ship.",
        "This story appeared in a weekly, May 3, 1883.",
        "Transcriber's Note\n\nThe cover is new.",
        "[From an old almanac.]\n\nTHE NEXT TALE",
        "[Transcriber's Note: a page is torn here.\n\nIt could not be read.]",
        "Transcriber’s Notes:\n\nPage 4: “teh” changed to “the”.",
        "+--------------------+\n| Transcriber's Note |\n| All is as printed. |\n+--------------------+",
    ],
)
def test_what_is_no_paragraph_parts_its_neighbours(between):
    assert wrapped(LONG, "Ann ran.", between, "Bob hid.", LONG).passages == [
        [LONG, "Ann ran."],
        ["Bob hid.", LONG],
    ]


@pytest.mark.parametrize(
    "line",
    ["* * * * *\n", "* * * ", "CHAPTER II\n", "II\n", "CHAPTER II. THE DOOR\n", "\nChapter 2: The Door\n"],
)
def test_a_break_needs_no_blank_lines(line):
    assert wrapped(f"Ann ran.\n{line}Bob hid.").passages == [["Ann ran."], ["Bob hid."]]


@pytest.mark.parametrize(
    "paragraph",
    [
        "I AM sorry to say that Ann ran.",
        "Part of her wished to stay.",
        "Produced by a loom in Leeds, the cloth was fine.",
        "It was a pretext to transcribe the letter.",
        '"HELP!"',
        "Mr. Roy rose.",
        "The letter ran as follows:",
        "Ann waited . . . and waited.",
        "[T]he end came soon.",
        "She was born in May, 1850.",
        "10 Downing Street was dark when Ann came.",
        "Her errors were many, but her father corrected none of them.",
        "Prepared by Mrs. Roy, the dinner was a triumph.",
        "DO YOU KNOW WHERE THIS SHIP OF YOURS IS GOING?",
        "Run? Hide? Fight?",
    ],
)
def test_story_text_that_resembles_apparatus_stays(paragraph):
    assert wrapped(paragraph, "Bob hid.").passages == [[paragraph, "Bob hid."]]


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        (
            "Ann was _very_ tired--so\r\ntired that she\r\nslept.",
            "Ann was very tired—so tired that she slept.",
        ),
        ("A well-\nknown man--\nor two- \nand three.", "A well-known man—or two- and three."),
        ("Ann[1] ran {12}home,* to the inn [FN#3].", "Ann ran home, to the inn."),
        ("Ann [Illustration: a road] ran [Pg 7] =far=.", "Ann ran far."),
        ("She met Mr. ____ on the 4^{th}.", "She met Mr. — on the 4th."),
        ("Ann [-walked-] {+ran+} home.", "Ann ran home."),
        ("Ann ran to\n\n[Illustration]\n\nthe inn.", "Ann ran to the inn."),
    ],
)
def test_markup_becomes_one_clean_paragraph(raw, clean):
    assert wrapped(raw).paragraphs == [clean]


def test_quotes_once_taken_for_control_codes_are_restored():
    assert parse("\ufeffShe said \x91no\x92 twice.").paragraphs == ["She said ‘no’ twice."]


def test_a_body_saved_as_html_is_read():
    body = "<p>\n Ann&rsquo;s dog\n <i>ran</i>.\n</p>\n<p>It hid.</p><h2>Later on.</h2><p>Bob came.</p>"
    assert wrapped(body).passages == [["Ann’s dog ran.", "It hid."], ["Later on."], ["Bob came."]]


def test_paragraphs_parted_by_indents_alone_are_found():
    assert wrapped("  Ann ran\nall day.\n" * 60).paragraphs == ["Ann ran all day."] * 60


def test_an_indented_story_is_not_taken_for_the_footnote_above_it():
    assert wrapped(" Ann ran.", "Footnote 1:", "  So they say.", " Bob hid.").paragraphs == [
        "Ann ran.",
        "Bob hid.",
    ]


@pytest.mark.parametrize(
    "back",
    [
        ["Transcriber's Note", "The cover was made anew.", "We hope that you like it."],
        ["Obvious punctuation errors were repaired."],
        ["THE END", "Try our other books.", *["A fine tale of the sea. Crown 8vo, 6s."] * 3, "Buy them all."],
    ],
)
def test_back_matter_is_left_out(back):
    assert wrapped(*[LONG] * 20, *back).paragraphs == [LONG] * 20


def test_a_note_in_front_of_a_short_story_does_not_swallow_it():
    book = wrapped("Transcriber's Note:", "The spelling is that of 1890.", "Ann ran.")
    assert book.paragraphs == ["Ann ran."]
    assert book.left_out == {"production": 2}


def test_the_first_block_under_a_transcribers_heading_is_the_note():
    assert wrapped("Transcriber's Note", "It ran in a weekly of 1930.", "Ann ran.").paragraphs == ["Ann ran."]


def test_a_glossary_in_the_contents_does_not_swallow_the_story():
    assert wrapped("CONTENTS", "The Red Door", "Glossary", *[LONG] * 200).paragraphs == [LONG] * 200


@pytest.mark.parametrize("front", [[], [START, "Send us money.", SMALL_PRINT]])
def test_a_long_story_outweighs_a_line_beyond_the_small_print(front):
    back = [] if front else [SMALL_PRINT, "Please send money to us."]
    assert parse(*front, *[LONG] * 200, *back).paragraphs == [LONG] * 200


@pytest.mark.parametrize(
    "note", ["Transcriber's Note\n\n", "Transcriber's Note\n\nAll is well.\n\nAnn ran.\n\n"]
)
def test_many_notes_take_no_quadratic_time(note):
    started = time.process_time()
    wrapped(note * 10_000)
    assert time.process_time() - started < 3


def test_copyrighted_books_are_marked():
    assert parse("** This is a COPYRIGHTED Project Gutenberg eBook **", START, "Ann ran.", END).copyrighted
    assert not wrapped("Copyright, 1890, by Ann Roy.", "Ann ran.").copyrighted


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TropelineError, match=r"Cannot read .*nowhere\.txt"):
        read_book(tmp_path / "nowhere.txt")


@given(
    st.lists(
        st.sampled_from([*'\n\n []{}*_-"A.1', "\n\n", "Footnote 1:", "NOTES", "ran", "</p>", START, END])
    )
)
def test_any_text_gives_tidy_paragraphs(pieces):
    for paragraph in parse("".join(pieces)).paragraphs:
        assert paragraph == " ".join(paragraph.split()) != ""


@pytest.mark.parametrize(
    "piece", [". ", " ", "*", "-", "[", "{", "a", "[Illustration ", "{+[-a ", "</p><a ", "NOTES\n\n", "a\n\n"]
)
def test_odd_text_takes_no_quadratic_time(piece):
    started = time.process_time()
    wrapped("Ann ran\n" + piece * 30_000 + "x")
    assert time.process_time() - started < 3


def test_reading_needs_no_pipeline_extra():
    code = (
        "import sys, tropeline.sources.gutenberg; print({'requests', 'bs4', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
