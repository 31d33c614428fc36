"""`serve --public-url` with a path, behind a proxy that takes the path off or passes it on."""
import re

import pytest

from crawling import crawl
from harness import TESTS, plugin
from serving import AMPLE_TIME, SHORT, Server

ORIGIN = "https://intranet.example"
# Some of our own addresses begin like this too.
PUBLIC = f"{ORIGIN}/bots/"


def proxy(server, taken_off):
    def get(url):
        with server.connect() as connection:
            connection.request("GET", url.removeprefix(taken_off))
            response = connection.getresponse()
            return response.status, response.headers, response.read()
    return get


def title_of(text):
    return re.findall("<title>.*? · sensei</title>", text)


def test_every_link_stays_under_the_path(sensei):
    sensei("run", "tetris", "greedy", f"bad={plugin('segfault')}:turn=7", "--seeds", 2, *SHORT)
    sensei("compare", "tetris", "greedy", "random", "--seeds", 2, *SHORT)
    sensei("run", "royale", "rush", "idle", "--seeds", 1, *AMPLE_TIME)
    with Server(sensei, public_url=PUBLIC) as server:
        assert server.printed == f"Serving the results at {PUBLIC}\n"
        pages = crawl(proxy(server, ORIGIN), PUBLIC, [""])
        for address, text in pages.items():
            status, _, body = proxy(server, PUBLIC[:-1])(address)
            assert status == 200 and title_of(body.decode()) == title_of(text), address
    for part in ("tournaments/", "bots/", "games/", "games?", "games.csv", "compare?",
                 "api/games/", "static/replay/"):
        assert any(address.startswith(PUBLIC + part) for address in pages), part


def test_errors_and_json_under_the_path(sensei):
    with Server(sensei, public_url=f"{ORIGIN}/dojo/cup") as server:
        for path in ("/dojo/cup", "/dojo/cup?a=b", "/"):
            assert "/dojo/cup/games" in server.page(path).links
        for path in ("/dojo/cup/nothing", "/dojo/cupgames", "/dojo", "/dojo/cup/dojo/cup/"):
            assert "/dojo/cup/games" in server.page(path, expect=404).links
        assert server.get("/dojo/cup/api/games").body == server.get("/api/games").body
        refused = server.get("/dojo/cup/api/games", method="PUT", expect=501)
        assert refused.headers["Content-Type"] == "application/json"


@pytest.mark.parametrize("url", [
    "intranet.example/cup", "https:///cup", "https://a?b/c", "https://a//", "https://a/b//c",
    "https://a/b/..", "https://a/b;c", "https://a/b'c", "https://a/b?c", "https://a/é"])
def test_an_address_that_would_break_links_is_refused(sensei, url):
    assert "--public-url" in sensei.refusal("serve", "--listen", "127.0.0.1:0", "--public-url", url)


# In a template, an address may also begin a file, a section or a block.
ROOT_RELATIVE = {"templates": r"""(=["']|^|\{\{[#?^$/!][^}]*\}\})/""",
                 "static": r"""(["'`]|url\()/\w|\(["'`]/["'`]"""}


def test_no_template_or_script_has_an_address_from_the_root():
    """Begin it with {{site.root}}. A script takes it from an attribute."""
    assert [f"{path}: {line}" for folder, pattern in ROOT_RELATIVE.items()
            for path in (TESTS.parent / "web" / folder).rglob("*.*")
            for line in path.read_text().splitlines() if re.search(pattern, line)] == []
