import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
import yaml

from tropeline.sources.web import manners
from tropeline.sources.web.client import Client, CrawlSettings

REPOSITORY = Path(__file__).parents[3]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = "https:/" + unquote(self.path)
        self.server.log.append((url, self.headers["User-Agent"]))
        replies = self.server.replies.get(url, [404])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        try:
            if callable(reply):
                reply(self)
            elif isinstance(reply, bytes):
                self.answer(200, body=reply)
            else:
                self.answer(*reply if isinstance(reply, tuple) else [reply])
        except ConnectionError:
            pass

    def answer(self, status, headers=None, body=b"An error."):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Mirror(ThreadingHTTPServer):
    """A mirror on loopback. A reply is a body, a status, (status, headers, body) or a function."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.log = {}, []

    def serve(self, url, *replies):
        """The replies come in turn, and the last one stays."""
        self.replies[url] = list(replies)

    def serve_folder(self, folder):
        for path in folder.rglob("*"):
            if path.is_file():
                self.serve(f"https://{path.relative_to(folder).as_posix()}", path.read_bytes())

    @property
    def asked(self):
        return [url for url, _ in self.log if not url.endswith("/robots.txt")]


@pytest.fixture
def server(monkeypatch):
    with Mirror() as mirror:
        monkeypatch.setenv("TROPELINE_MIRROR", mirror.url)
        threading.Thread(target=mirror.serve_forever, args=[0.01], daemon=True).start()
        yield mirror
        mirror.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the client has slept. They pass at once."""
    slept = []
    clock = SimpleNamespace(time=lambda: time.time() + sum(slept), sleep=slept.append)
    monkeypatch.setattr(manners, "time", clock)
    monkeypatch.delenv("TROPELINE_CONTACT", raising=False)
    return slept


@pytest.fixture
def get():
    """Gets a URL as a new run would."""

    def get(url, read=bytes, max_bytes=1000, **settings):
        with Client(CrawlSettings(**settings)) as client:
            return client.get(url, read, max_bytes=max_bytes)

    return get


@pytest.fixture
def page():
    """Writes a page in the site's structure. An item is a trope's name, another page's, or HTML."""

    def link(name):
        return f'<a href="/pmwiki/pmwiki.php/{name if "/" in name else f"Main/{name}"}">{name}</a>'

    def page(name, *items, intro="<p>A story.</p>", title=""):
        listing = "".join(f"<li> {item if '<' in item else link(item)}</li>" for item in items)
        return (
            f'<html><head><meta charset="utf-8">'
            f'<meta property="og:url" content="https://tvtropes.org/pmwiki/pmwiki.php/{name}"></head>'
            f'<body><h1 class="entry-title">{title}</h1><ul><li>{link("SiteMenu")}</li></ul>'
            f'<div id="main-article">{intro}<hr><ul>{listing}</ul></div></body></html>'
        ).encode()

    page.link = link
    return page


@pytest.fixture
def sample():
    return SimpleNamespace(
        repository=REPOSITORY,
        mirror=REPOSITORY / "inputs/sample/mirror",
        synopses=REPOSITORY / "inputs/sample/synopses.csv",
        params=yaml.safe_load((REPOSITORY / "params.yaml").read_bytes()) | {"profile": "sample"},
    )
