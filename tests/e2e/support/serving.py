"""`sensei serve`, and reading its pages."""
import contextlib
import http.client
import json
import re
import signal
from html.parser import HTMLParser
from urllib.parse import urlencode

from harness import PATIENCE_S

# Short games, in which a busy machine makes no bot late.
AMPLE_TIME = ("--set", "turn-ms=60000")
SHORT = ("--set", "ticks=60", *AMPLE_TIME)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


class Server:
    def __init__(self, sensei, address="127.0.0.1:0", public_url=None):
        flags = ("--public-url", public_url) if public_url else ()
        self.process = sensei.start("serve", "--listen", address, *flags)
        self.printed = line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        if public_url:
            line = next(line for line in self.process.stderr if line.startswith("Listening on"))
        self.address = re.search(r"http://(.*?)/?$", line)[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """Stopping it as a user does lets a sanitizer report at exit."""
        self.process.send_signal(signal.SIGINT)
        _, err = self.process.communicate(timeout=PATIENCE_S)
        assert self.process.returncode == 130, err

    def connect(self):
        return contextlib.closing(http.client.HTTPConnection(self.address, timeout=PATIENCE_S))

    def get(self, path, expect=200, headers={}, method="GET", **parameters):
        """The response, with its `body`."""
        with self.connect() as connection:
            target = f"{path}?{urlencode(parameters)}" if parameters else path
            connection.request(method, target, headers=headers)
            response = connection.getresponse()
            response.body = response.read()
        assert response.status == expect, f"{target}\n{response.body[-600:]}"
        return response

    def json(self, path, **options):
        return json.loads(self.get(f"/api{path}", **options).body)

    def page(self, path, **options):
        return Page(self.get(path, **options).body.decode())
