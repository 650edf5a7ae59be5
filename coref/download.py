"""Downloads LitBank's labels and its published folds."""

from pathlib import Path

from stages.project import checked, params
from tropeline.core.files import publishing, write_whole
from tropeline.sources.archives import Archive
from tropeline.sources.web.client import Client, CrawlSettings


def main() -> None:
    archives = checked(list[Archive], params()["litbank"], "litbank")
    with Client(CrawlSettings()) as client, publishing(Path("data/litbank")) as out:
        for archive in archives:
            for name, content in archive.download(client).items():
                write_whole(out / name, content)


if __name__ == "__main__":
    main()
