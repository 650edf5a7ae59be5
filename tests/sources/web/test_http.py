import gzip
import socket
import time
from email.utils import formatdate

import pytest

from tropeline.core.errors import TropelineError
from tropeline.sources.web.client import Client, CrawlSettings
from tropeline.sources.web.failures import StoppedError, UnavailableError
from tropeline.sources.web.mirror import WebMirror

A, B, C = (f"https://books.example/{name}" for name in "abc")
ROBOTS = "https://books.example/robots.txt"
CHALLENGE = b"<html><head><title>Just a moment...</title></head></html>"


def stall(handler):
    handler.answer(200, {"Content-Length": 100}, b"Once")
    time.sleep(1)


def drip(handler):
    handler.answer(200, {"Content-Length": 100}, b"")
    for _ in range(100):
        handler.wfile.write(b".")
        time.sleep(0.05)


def test_content_is_asked_for_once_and_anew_in_the_next_edition(server, get):
    server.serve(A, b"old", b"new")
    assert [get(A), get(A), get(A, edition=2), get(A, edition=2)] == [b"old", b"old", b"new", b"new"]
    assert server.asked == [A, A]


def test_mirrors_do_not_share_a_cache(server, get):
    server.serve(A, b"first")
    server.serve("https://other/books.example/a", b"second")
    assert [get(A), get(A, mirror=f"{server.url}/other/")] == [b"first", b"second"]


def test_a_profiles_folder_wins_over_the_environment_and_shows_edits(server, get, tmp_path):
    file = tmp_path / "books.example/a"
    file.parent.mkdir()
    for content in (b"draft", b"edited"):
        file.write_bytes(content)
        assert get(A, mirror=str(tmp_path)) == content
    with pytest.raises(UnavailableError, match=r"books.example/b.*not found"):
        get(B, mirror=str(tmp_path))
    assert server.log == []


def test_a_folder_mirror_serves_nothing_outside_itself(get, tmp_path):
    (tmp_path / "mirror/books.example").mkdir(parents=True)
    (tmp_path / "note").write_text("mine")
    with pytest.raises(UnavailableError, match="not found"):
        get("https://books.example/../../note", mirror=str(tmp_path / "mirror"))


def test_a_mistyped_mirror_is_refused(get, monkeypatch, tmp_path):
    monkeypatch.setenv("TROPELINE_MIRROR", str(tmp_path / "nowhere"))
    with pytest.raises(TropelineError, match=r"nowhere is neither.*TROPELINE_MIRROR"):
        get(A)


def test_an_unreachable_source_is_named_with_the_fix(get, monkeypatch, waits):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/data"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with pytest.raises(StoppedError, match=f"{url}.*no connection.*TROPELINE_MIRROR"):
            get(url)
    assert sum(waits) < 20


@pytest.mark.parametrize(
    ("reply", "outcome", "reason", "requests"),
    [
        (404, "missing", "HTTP 404", 1),
        (500, "failed", "HTTP 500", 3),
        ((206, {}, b"part"), "failed", "HTTP 206", 3),
        ((302, {"Location": "a"}), "redirect-loop", "redirects", 1),
        (stall, "failed", "stalled", 3),
        (drip, "failed", "stalled", 3),
        (lambda _: time.sleep(1), "failed", "stalled", 3),
        (lambda _: None, "failed", "closed without a reply", 3),
        ((200, {"Content-Length": 100}, b"Once upon"), "damaged", "cut off", 3),
        (
            (200, {"Content-Length": None, "Transfer-Encoding": "chunked"}, b"2\r\nOn\r\n"),
            "damaged",
            "cut",
            3,
        ),
        (b"x" * 1001, "oversized", "1,000 bytes", 1),
        ((200, {"Content-Length": None}, b"x" * 1001), "oversized", "1,000 bytes", 1),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"x" * 10**5, mtime=0)), "oversized", "1,000", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_costs_one_item_and_is_not_cached(server, get, reply, outcome, reason, requests):
    server.serve(A, reply)
    with pytest.raises(UnavailableError, match=f"{A}.*{reason}.*TROPELINE_MIRROR") as caught:
        get(A, timeout_seconds=0.25)
    assert (caught.value.outcome, len(server.asked)) == (outcome, requests)
    server.serve(A, b"mended")
    assert get(A) == b"mended"


def test_a_passing_fault_is_retried_after_ever_longer_waits(server, get, waits):
    server.serve(A, 500, 429, b"at last")
    assert get(A) == b"at last"
    assert waits == pytest.approx([2, 4], abs=0.5)


def test_what_the_reader_rejects_is_not_cached(server, get):
    def read(content):
        if content != b"story":
            raise UnavailableError("damaged", "no story")
        return content

    server.serve(A, b"error page")
    with pytest.raises(UnavailableError):
        get(A, read)
    server.serve(A, b"story")
    assert get(A) == b"story"


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        (403, "HTTP 403"),
        (429, "HTTP 429"),
        ((403, {"cf-mitigated": "challenge"}), "challenge"),
        (CHALLENGE, "challenge"),
    ],
)
def test_a_refusal_stops_the_crawl_and_a_rerun_goes_on(server, waits, refusal, cause):
    gone = "https://books.example/gone"

    def crawl():
        with Client(CrawlSettings()) as client:
            with pytest.raises(UnavailableError):
                client.get(gone, bytes)
            return [client.get(url, bytes) for url in (A, B, C)]

    for url, reply in {A: b"a", B: b"b", C: refusal}.items():
        server.serve(url, reply)
    with pytest.raises(StoppedError, match=f"{C} was refused.*{cause}"):
        crawl()
    assert waits == pytest.approx([2, 4], abs=0.5)
    server.serve(C, b"c")
    assert crawl() == [b"a", b"b", b"c"]
    assert server.asked == [gone, A, B, C, C, C, C]
    assert len({agent for _, agent in server.log}) == 1


def test_a_server_that_keeps_failing_stops_the_crawl(server):
    with Client(CrawlSettings(attempts=1)) as client:
        for number in range(5):
            server.serve(f"{A}{number}", 500)
            with pytest.raises(StoppedError if number == 4 else UnavailableError):
                client.get(f"{A}{number}", bytes)


@pytest.mark.parametrize("when", [lambda: "40", lambda: formatdate(time.time() + 40, usegmt=True)])
def test_retry_after_is_obeyed(server, get, waits, when):
    server.serve(A, (429, {"Retry-After": when()}), b"a")
    assert get(A) == b"a"
    assert waits == pytest.approx([40], abs=2)


def test_a_long_retry_after_stops_this_run_and_the_next(server, get, waits):
    server.serve(A, (503, {"Retry-After": 86400}), b"a")
    for _ in range(2):
        with pytest.raises(StoppedError, match="1,440 minutes"):
            get(A)
    assert server.asked == [A]
    waits.append(86400)
    assert get(A) == b"a"


@pytest.mark.parametrize(
    "location", ["b", "/b", "/books.example/b", B, f"{B}#top", "{mirror}/books.example/b"]
)
def test_a_redirect_stays_on_the_mirror(server, get, location):
    server.serve(A, (301, {"Location": location.format(mirror=server.url)}))
    server.serve(B, b"b")
    assert [get(A), get(A), get(B)] == [b"b"] * 3
    assert server.asked == [A, B]


@pytest.mark.parametrize(
    ("site", "robots", "delay"),
    [
        ("tvtropes.org", 404, 6),
        ("books.example", 404, 2),
        ("books.example", b"User-agent: *\nCrawl-delay: 9", 9),
    ],
)
@pytest.mark.parametrize("is_local", [False, True])
def test_requests_are_kept_apart_unless_local(server, monkeypatch, waits, site, robots, delay, is_local):
    if not is_local:
        monkeypatch.setattr(WebMirror, "is_local", False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
    server.serve(f"https://{site}/robots.txt", robots)
    with Client(CrawlSettings()) as client:
        for name in "abab":
            server.serve(f"https://{site}/{name}", b"text")
            client.get(f"https://{site}/{name}", bytes)
    assert waits == pytest.approx([] if is_local else [delay, delay], abs=0.5)


def test_the_user_agent_gives_the_contact(server, get, monkeypatch):
    server.serve(A, b"a")
    get(A, contact="team@example.org")
    monkeypatch.setenv("TROPELINE_CONTACT", "me@example.org")
    get(A, contact="team@example.org", edition=2)
    first, second = (agent for url, agent in server.log if url == A)
    assert first.startswith("Tropeline/") and "team@example.org" in first and "me@example.org" in second


def test_the_live_wiki_is_not_crawled_anonymously(get, monkeypatch):
    monkeypatch.setattr("tropeline.sources.web.replies.request", lambda *_: pytest.fail("a request went out"))
    with pytest.raises(StoppedError, match="TROPELINE_CONTACT"):
        get("https://tvtropes.org/page")


def test_robots_txt_is_obeyed_also_after_a_redirect(server, get):
    server.serve(ROBOTS, b"User-agent: *\nDisallow: /b")
    server.serve(A, (302, {"Location": "b"}))
    for url in (B, A):
        with pytest.raises(UnavailableError, match=r"robots\.txt disallows"):
            get(url)
    assert server.asked == [A]


@pytest.mark.parametrize("reply", [500, 429, CHALLENGE])
def test_no_crawl_without_an_answer_for_robots_txt(server, get, reply):
    server.serve(ROBOTS, reply)
    with pytest.raises(StoppedError):
        get(A)
    assert server.asked == []


def test_a_reservation_against_training_needs_the_sites_permission(server, get):
    server.serve(ROBOTS, b"User-agent: *\nContent-Signal: search=yes,ai-train=no\nAllow: /")
    server.serve(A, b"a")
    with pytest.raises(StoppedError, match=r"ai-train=no.*crawl\.training_permitted_by"):
        get(A, training_permitted_by=("elsewhere.example",))
    assert server.asked == []
    assert get(A, training_permitted_by=("books.example",)) == b"a"


def test_a_signal_that_allows_training_stops_nothing(server, get):
    server.serve(
        ROBOTS, b"# Content-Signal: ai-train=no would forbid it\nContent-Signal: ai-train=yes, search=no"
    )
    server.serve(A, b"a")
    assert get(A) == b"a"
