import csv

import pytest

from tropeline.core.errors import TropelineError
from tropeline.sources.mpst import Synopsis, read_synopses

HEADER = "imdb_id,title,plot_synopsis,tags,split,synopsis_source\n"
CLEAN = HEADER + 'tt1,Café,"Zoë says, ""Run.""\nBob runs.",drama,train,imdb\ntt2,=1+1,NA,,val,imdb\n'
FILMS = [Synopsis("tt1", "Café", 'Zoë says, "Run."\nBob runs.'), Synopsis("tt2", "=1+1", "NA")]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "films.csv").write_bytes(text.encode(encoding))
        return read_synopses(tmp_path / "films.csv")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace("says;", "says,"),
        CLEAN.replace(",", "\t").replace("says\t", "says,"),
        "Our films\n\n" + CLEAN + ",,,,,\n\n",
        CLEAN.replace("imdb_id,title,plot_synopsis", '"IMDb ID", Title ,Plot Synopsis'),
        CLEAN + CLEAN,
    ],
)
def test_files_as_people_save_them(read, text, encoding):
    assert read(text, encoding) == FILMS


def test_year_and_page(read):
    films = read("imdb_id,title,plot_synopsis,year,page\na,Tide (1960),x,,\nb,1917,x,2019.0,Film/War\n")
    assert films == [Synopsis("a", "Tide", "x", 1960), Synopsis("b", "1917", "x", 2019, "Film/War")]


def test_a_large_file_of_long_plots_with_line_breaks(tmp_path):
    rows = [
        (f"tt{number}", "Title", "Ann ran.\n" * (1 if number else 50_000) + "End.") for number in range(5000)
    ]
    with (tmp_path / "films.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("imdb_id", "title", "plot_synopsis"), *rows])
    assert [film[:3] for film in read_synopses(tmp_path / "films.csv")] == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "header that names imdb_id, title, plot_synopsis"),
        ("imdb_id,title,plot\n1,A,x\n", "header that names"),
        (HEADER, "no films"),
        (HEADER.replace("tags", "Title"), "2 columns called 'title'"),
        (CLEAN + 'tt3,C,"Never closed,,,\ntt4,D,x,,,\n', "line 5: unexpected end"),
        (CLEAN + "tt3,C,One, two, three,drama,train,imdb\n", "line 5: 8 cells under 6 columns"),
        (CLEAN + "tt2,Other,x,,,\n", "line 5: an earlier row has the id tt2"),
        (CLEAN + "tt3,,x,,,\n", "line 5: every film needs"),
        ("imdb_id,title,plot_synopsis,year\n1,A,x,'99\n", "line 2: the year is"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(read, text, cause):
    with pytest.raises(TropelineError, match=cause):
        read(text)
