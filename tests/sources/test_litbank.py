from pathlib import Path

import yaml

from tropeline.core.files import write_whole
from tropeline.sources.archives import Archive
from tropeline.sources.litbank import read_split, read_work
from tropeline.sources.web.client import Client, CrawlSettings

TOKENS = """" I ca n't , " said Ann 's aunt , Mrs. Roy .\n“ Go -- to _ York _ ! ”\n"""
LABELS = """MENTION|T1|0|1|0|1|I|PER|PRON
MENTION|T2|0|7|0|9|Ann 's aunt|PER|NOM
MENTION|T3|0|7|0|7|Ann|PER|PROP
MENTION|T4|0|11|0|12|Mrs. Roy|PER|PROP
MENTION|T5|1|5|1|5|York|GPE|PROP
COREF|T1|aunt-0
COREF|T2|aunt-0
COREF|T3|Ann-1
APPOS|T4|T2
""".replace("|", "\t")


def test_a_work_reads_as_running_text_with_its_people(tmp_path):
    (tmp_path / "w.txt").write_text(TOKENS, encoding="utf-8")
    (tmp_path / "w.ann").write_text(LABELS)
    work = read_work(tmp_path / "w.tsv")
    story = work.story
    assert [story[span] for span in story.sentences] == [
        "\"I can't,\" said Ann's aunt, Mrs. Roy.",
        '"Go—to York!"',
    ]
    assert [[story[span] for span in chain] for chain in work.chains()] == [
        ["I", "Ann's aunt"],
        ["Ann"],
        ["Mrs. Roy"],
    ]
    assert [(story[one], story[other]) for one, other in work.appositions] == [("Mrs. Roy", "Ann's aunt")]


def test_the_pinned_archives_hold_a_fold_of_100_different_works(real_mirror, tmp_path):
    params = yaml.safe_load((Path(__file__).parents[2] / "coref/params.yaml").read_bytes())
    with Client(CrawlSettings(mirror=str(real_mirror))) as client:
        for archive in params["litbank"]:
            for name, content in Archive(**archive).download(client).items():
                write_whole(tmp_path / name, content)
    splits = [read_split(tmp_path, 0, split) for split in ("train", "dev", "test")]
    assert [len(works) for works in splits] == [80, 10, 10]
    assert len({work.name for works in splits for work in works}) == 100
    assert sum(len(work.people) for works in splits for work in works) == 24_180
