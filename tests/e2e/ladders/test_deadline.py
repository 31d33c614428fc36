"""A ladder's deadline."""
import signal

from handing_in import choose, dropper, hand_in, send
from harness import bundled
from hosting import problem_of
from ladders import AMPLE_TIME

TETRIS = ("tetris", "random", "--set", "ticks=5", *AMPLE_TIME)
LATER, EARLIER = "2090-01-15 18:00Z", "2020-01-15 18:00Z"


def test_a_wrong_deadline_starts_no_ladder(sensei):
    assert "is not a time like" in sensei.refusal("ladder", *TETRIS, "--closes", "soon")
    assert "has passed already" in sensei.refusal("ladder", *TETRIS, "--closes", EARLIER)
    assert not sensei.db.exists()


def test_a_deadline_that_passes_while_nothing_runs_is_honoured(sensei, ladder):
    cup = ladder(*TETRIS, "--closes", LATER)
    ann = cup.join("Ann")
    hand_in(ann, dropper())
    assert "move its deadline on the host's page" in sensei.refusal(
        "ladder", "tetris", "--closes", EARLIER)
    cup.stop(signal.SIGKILL)
    sensei.sql("UPDATE ladder SET closes_at = '2020-01-15T17:00:00Z'")
    cup.start()
    assert send(ann, dropper("LEFT"))[1]["error"] == "the deadline has passed"
    choose(ann, 1, status=400)
    late = cup.request("/join", {"name": "Bob", "email": "bob@example.org"})
    assert "deadline has passed" in problem_of(late)
    assert "deadline has passed" in sensei.refusal("ladder", "tetris", "other=random")
    assert sensei.sql("SELECT count(*) FROM ladder_entry") == [(2,)]

    cup.restart(signal.SIGINT, "--closes", "2090-01-16 18:00Z")
    assert hand_in(ann, dropper("LEFT"))["playing"] == 2


def test_a_house_bot_that_changes_after_the_deadline_blocks_no_restart(sensei, ladder):
    bot = sensei.folder / "house.so"
    bot.write_bytes(bundled("tetris", "random").read_bytes())
    cup = ladder("tetris", "./house.so", "--set", "ticks=1", *AMPLE_TIME)
    cup.act("final-size", players=2, games=2)
    cup.act("close")
    cup.stop()
    bot.write_bytes(bot.read_bytes() + b"upgraded")
    assert "deadline has passed" in sensei.refusal("ladder", "tetris", "./house.so")
    cup.start()
    next(line for line in cup.process.stderr if "changed bots are not entered" in line)
    cup.await_final()
    assert sensei.sql("SELECT count(*) FROM ladder_entry") == [(1,)]
