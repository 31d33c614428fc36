"""A running `sensei ladder` that people can join."""
import re

from harness import plugin, wait_until
from hosting import Host

# A busy machine makes no bot late.
AMPLE_TIME = ("--set", "turn-ms=60000")


class Contestant:
    def __init__(self, host, address):
        self.host = host
        self.id, self.code = re.search(r"/player/(\w+)\?code=(\d+)$", address).groups()
        self.page = f"/player/{self.id}?code={self.code}"


class Ladder(Host):
    """Its arguments start with the game."""
    command = ("ladder", "--uploads")

    def join(self, name, **more):
        answer = self.request("/join", {"name": name, "email": "someone@example.org", **more})
        assert answer.status == 303, answer.text
        return Contestant(self, answer.headers["Location"])

    def final(self):
        return self.controls()["final"]

    def await_final(self, state="over"):
        return wait_until(lambda: (final := self.final())["state"] == state and final)


def read_until(process, words):
    lines = []
    while not lines or words not in lines[-1]:
        lines.append(process.stderr.readline())
        assert lines[-1], "".join(lines)
    return "".join(lines)


def wait_for_games(sensei, bot, games):
    """Until some version of that name has played so many."""
    wait_until(lambda: sensei.sql("SELECT 1 FROM totals WHERE bot = ? AND games >= ?", bot, games))


def noisy_bot(kilobytes):
    """A Tetris bot whose log does not compress."""
    return f"noisy={plugin('log_noise')}:kb={kilobytes}"


def disk_bytes(path):
    return sum(part.stat().st_blocks * 512 for part in path.parent.glob(path.name + "*"))
