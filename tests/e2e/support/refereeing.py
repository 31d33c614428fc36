"""The referee tests/referees/sums.py, bots for its game, and reading what is stored of one."""
import shutil
import zlib

from harness import TESTS

# `turn` and `number` are read; the statements may print, sleep or fail before the reply.
BOT = """\
import os, sys, time
for line in sys.stdin:
    if line != "notice\\n":
        turn, number, *scores = map(int, line.split())
        {statements}
        print(number + {gain}, flush=True)
"""


def add_sums(sensei, *flags, seats=2, seeded=True, more=()):
    """Adds the game `sums`. The flags are the referee's, and `more` are sensei's."""
    shutil.copy(TESTS / "referees/sums.py", sensei.folder)
    words = " ".join(["python3 -S sums.py", "{SEED}" if seeded else "1", *flags, "{PLAYERS}"])
    sensei("referee", "sums", f"cmd:{words}", "--seats", seats, *more)


def adder(sensei, name, gain, statements="pass"):
    """A bot that gains so much in each turn. Returns its name as it is typed."""
    path = sensei.folder / f"{name}.py"
    path.write_text(BOT.format(gain=gain, statements=statements))
    return f"./{path.name}"


def first_game(sensei):
    """The id of the game in which the bots sit as they were typed. Another may end before it."""
    return sensei.sql("SELECT id FROM game ORDER BY seed_index, lineup")[0][0]


class Stream:
    def __init__(self, packed):
        self.rest = zlib.decompress(packed)

    def number(self):
        length = next(at for at, byte in enumerate(self.rest) if byte < 128) + 1
        return sum(byte % 128 << 7 * at for at, byte in enumerate(self.take(length)))

    def take(self, length):
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken

    def text(self):
        return self.take(self.number()).decode()

    def reply(self):
        code = self.number()
        return self.take(code - 2).decode() if code >= 2 else None


def stored_asks(sensei, game_id=None):
    """A (seat, input, reply or None, summary) for each ask, in their order."""
    game_id = game_id or first_game(sensei)
    [(packed,)] = sensei.sql("SELECT asks FROM transcript WHERE game_id = ?", game_id)
    replies = [Stream(row[0]) for row in
               sensei.sql("SELECT replies FROM recording WHERE game_id = ? ORDER BY seat", game_id)]
    stream, asks = Stream(packed), []
    stream.text()
    while stream.rest:
        seat = stream.number()
        asks.append((seat, stream.text(), replies[seat].reply(), stream.text()))
    return asks
