"""Following every link of a site that is served under a path."""
import re
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

PAGES_OF_A_KIND = 2


class Addresses(HTMLParser):
    """`followed` are those that a browser would get, and `named` those in other attributes."""

    def __init__(self, html):
        super().__init__()
        self.followed, self.named = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("href", "src"):
                self.followed.append(value)
            elif name != "value" and (value or "").startswith("/"):
                self.named.append(value)


def kind_of(address):
    """Addresses that differ only in numbers, or in their parameters' values, are of a kind."""
    parts = urlsplit(address)
    return re.sub(r"\d+", "", parts.path), frozenset(name for name, _ in parse_qsl(parts.query))


def crawl(get, root, starts):
    """Checks that all links work and stay under `root`, a whole URL, and returns each page's text.

    `get` takes a whole URL, and returns the status, the headers and the body.
    """
    pages, counts, waiting = {}, {}, [urljoin(root, start) for start in starts]
    seen = set(waiting)
    while waiting:
        address = waiting.pop(0)
        status, headers, body = get(address)
        assert status in (200, 303), f"{address}\n{body[-600:]}"
        is_page = headers.get_content_type() == "text/html"
        pages[address] = body.decode() if is_page else ""
        found = Addresses(pages[address])
        found.followed += headers.get_all("Location", [])
        for link in found.named + found.followed:
            assert urljoin(address, link).startswith(root), f"{address} has {link}"
        for link in found.followed:
            link = urljoin(address, link).partition("#")[0]
            if link not in seen and counts.setdefault(kind_of(link), 0) < PAGES_OF_A_KIND:
                counts[kind_of(link)] += 1
                seen.add(link)
                waiting.append(link)
    return pages
