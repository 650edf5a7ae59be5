import csv
import json
import tracemalloc
from collections import deque

import openpyxl
import pandas as pd
import pytest

from tropeline.core.errors import TropelineError
from tropeline.sources import documents
from tropeline.sources.documents import Unread
from tropeline.text.layout import split_paragraphs

ROWS = [("007", 'Zoë says "no";\nBob, sad, leaves.'), ("1.10", "=SUM(1) <script>"), ("NA", "null")]


def read_documents(*arguments, **options):
    return list(documents.read_documents(*arguments, **options))


def write_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_csv_as_spreadsheets_save_it(tmp_path, encoding, separator):
    rows = [["Plot"], [], [" ID", "Plot "], *ROWS, ["", ""]]
    assert read_documents(write_csv(tmp_path / "a.CSV", rows, encoding, delimiter=separator)) == ROWS


def test_a_large_csv_with_quoted_line_breaks_gives_every_row_whole(tmp_path):
    rows = [(str(number), "One.\r\n\r\nTwo.\n" * (20_000 if number == 7 else 20)) for number in range(5000)]
    assert read_documents(write_csv(tmp_path / "a.csv", [("id", "text"), *rows])) == rows


def test_parquet_and_json_lines(tmp_path):
    frame = pd.DataFrame(ROWS, columns=["id", "synopsis"])
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    assert read_documents(tmp_path / "a.parquet") == read_documents(tmp_path / "a.jsonl") == ROWS


def test_json_numbers_stay_as_typed(tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"id": 1.10, "text": "A."}\n{"id": 12345678901234567890, "text": null}'
    )
    assert read_documents(tmp_path / "a.jsonl") == [("1.10", "A."), ("12345678901234567890", "")]


def test_xlsx_with_a_cover_sheet_and_a_text_that_excel_took_for_a_formula(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Our catalogue"])
    sheet = workbook.create_sheet()
    for row in [("id", "text"), *ROWS, (4, "Run")]:
        sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    assert read_documents(tmp_path / "a.xlsx") == [*ROWS, ("4", "Run")]


def test_rows_without_ids_are_numbered(tmp_path):
    path = write_csv(tmp_path / "a.csv", [("year", "blurb"), (1999, "A."), (2001, "B.")])
    assert read_documents(path, text_column="blurb") == [("1", "A."), ("2", "B.")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,blurb\n1,A.", "'id', 'blurb'.*--text-column"),
        ("a.csv", "text,Text\nA.,B.", "2 columns called 'text'"),
        ("a.csv", "id,text\n", "no rows"),
        ("a.csv", "", "is empty"),
        ("a.json", '[{"text": "A."},\n{"text": "B', "line 2"),
        ("a.jsonl", '"A."', "an object a line"),
        ("a.parquet", "text", "not a whole Parquet file"),
        ("a.xlsx", "text", "not an xlsx workbook"),
        ("a.docx", "text", "Save it as plain text"),
        ("a.txt", "GIF89a\0\0\1", "not text"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(TropelineError, match=cause):
        read_documents(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\nx,Ann, sad, leaves.", "line 2 (id x): 4 cells under 2 columns"),
        ("a.csv", 'id,text\n1,A.\n2,"B.\n3,C.', "line 3: unexpected end of data"),
        ("a.csv", 'id,text\n1,"A.\n2,"B."\n', "line 2: ',' expected"),
        ("a.jsonl", '{"text": "A."}\n{"text": "B', "line 2"),
        ("a.jsonl", json.dumps({"text": ["A."]}), "a list where its text should be"),
    ],
)
def test_a_row_that_cannot_be_read_names_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    [unread] = [row for row in read_documents(tmp_path / name) if isinstance(row, Unread)]
    assert cause in unread.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_large_table_is_read_in_little_memory_and_a_late_accent_rightly(tmp_path, encoding):
    rows = [("id", "text"), *[("1", "Ann runs. " * 200)] * 10_000, ("2", "Zoë’s café.")]
    path = write_csv(tmp_path / "a.csv", rows, encoding)
    tracemalloc.start()
    [last] = deque(documents.read_documents(path), maxlen=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert last == rows[-1] and peak < path.stat().st_size / 2


def test_an_xlsx_id_keeps_the_zeros_that_its_format_shows(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("id", "text"), (7, "Run")]:
        workbook.active.append(row)
    workbook.active["A2"].number_format = "000"
    workbook.save(tmp_path / "a.xlsx")
    assert read_documents(tmp_path / "a.xlsx") == [("007", "Run")]


@pytest.mark.parametrize(
    "text",
    [
        "Ann ran\r\nhome.\r\n \r\n\r\nBob sang.\r\n",
        "Ann ran home.\nBob sang.",
        "  Ann ran\nhome.\n  Bob\nsang.",
    ],
)
def test_paragraphs_however_they_are_parted(text):
    assert [" ".join(part.split()) for part in split_paragraphs(text)] == ["Ann ran home.", "Bob sang."]


def test_a_title_does_not_hide_paragraphs_that_are_a_line_each():
    lines = ["Title", "Ann ran all the way home.", "Bob sang.", "Zoe slept."]
    assert split_paragraphs("\n".join(lines)) == split_paragraphs("Title\n\n" + "\n".join(lines[1:])) == lines


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "sku\tplot\n1\tAnn edits photo, text, and sound.\n2\tBob, a cop, runs."),
        ("a.txt", "id\tPlot Synopsis\n1\tAnn edits photo, text, and sound.\n2\tBob, a cop, runs."),
        (
            "a.csv",
            "id;tags;plot\n1;war, story, love;Ann edits photo, text, and sound.\n2;x;Bob, a cop, runs.",
        ),
        (
            "a.csv",
            'Description,Spring\n\nid,plot\n1,"Ann edits photo, text, and sound."\n2,"Bob, a cop, runs."',
        ),
        ("a.csv", "Plot\r\nAnn edits photo, text, and sound.\r\nBob, a cop, runs."),
        ("piped", '[{"text": "Ann edits photo, text, and sound."},\n{"text": "Bob, a cop, runs."}]'),
    ],
)
def test_neither_a_title_nor_a_row_is_taken_for_the_header(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_documents(tmp_path / name) == [
        ("1", "Ann edits photo, text, and sound."),
        ("2", "Bob, a cop, runs."),
    ]


def test_a_story_headed_plot_is_no_table(tmp_path):
    (tmp_path / "a.txt").write_text(text := "Plot\n\nAnn runs.\nBob hides.")
    assert read_documents(tmp_path / "a.txt") == [(str(tmp_path / "a.txt"), text)]


def test_an_open_quote_or_a_stray_nul_costs_no_other_row(tmp_path):
    (tmp_path / "a.csv").write_text('id,text\n1,"A.\n2,B.\n3,C.\0\n4,"D,\nE."\n,F.')
    unread, *rows = read_documents(tmp_path / "a.csv")
    assert "line 2" in unread.message and rows == [
        ("2", "B."),
        ("3", "C.\0"),
        ("4", "D,\nE."),
        ("row 5", "F."),
    ]


def test_every_sheet_with_the_header_is_read_with_its_line_breaks(tmp_path):
    workbook = openpyxl.Workbook()
    for sheet, text in [(workbook.active, "A._x000D_\nB."), (workbook.create_sheet(), "C.")]:
        sheet.append(["Plot"]), sheet.append([text])
    workbook.save(tmp_path / "a.xlsx")
    assert read_documents(tmp_path / "a.xlsx") == [("1", "A.\r\nB."), ("2", "C.")]


def test_a_file_of_two_encodings_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes("Zoë pays ".encode() + "£5.".encode("cp1252"))
    with pytest.raises(TropelineError, match="mixes UTF-8"):
        read_documents(tmp_path / "a.txt")


def test_utf_8_with_a_few_chinese_characters_is_utf_8(tmp_path):
    text = "Mrs. Hale picked it up, and for a long while she did not speak.\n" * 9 + "钓霖良诫"
    (tmp_path / "a.txt").write_text(text)
    assert read_documents(tmp_path / "a.txt")[0].text == text
