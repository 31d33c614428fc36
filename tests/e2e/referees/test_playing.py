"""Games through a referee program, as they are played and stored."""
import json
import re
import shlex
import shutil
import zlib

import pytest

from harness import BUILD, TESTS, Sensei
from refereeing import add_sums, adder, first_game, stored_asks

GENEROUS = ("--set", "turn-ms=5000", "--set", "first-turn-ms=5000")


def play(sensei, *bots, options=GENEROUS):
    """The first game, with the bots in the order given."""
    sensei("run", "sums", *bots, "--seed-list", "7", *options)
    return sensei.sql("SELECT score, rank, status FROM result WHERE game_id = ? ORDER BY seat",
                      first_game(sensei))


def test_the_manuals_referee_plays_with_three_seats(sensei):
    page = (TESTS.parent / "docs/games/referees.md").read_text()
    for text, name in re.findall(r"```python\n(# (\S+).*?)```", page, re.DOTALL):
        (sensei.folder / name).write_text(text)
    add, run = (shlex.split(line)[1:] for line in re.findall(r"^sensei \w+ auction .*", page, re.M))
    sensei(*add)
    sensei(*run, *GENEROUS)
    results = sensei.sql("SELECT game_id, parameters, score, status FROM results")
    assert {status for *_, status in results} == {"ok"}
    assert len(results) == 3 * sensei.stored_games()
    asks = stored_asks(sensei)
    assert [seat for seat, *_ in asks] == [0, 1, 2] * 10
    won = 0
    for turn in range(10):
        bids = [int(reply) for _, _, reply, _ in asks[3 * turn:3 * turn + 3]]
        prize = int(asks[3 * turn][1].split()[0])
        assert asks[3 * turn + 2][3] == f"bids for {prize}: {bids}\n"
        won += prize * (bids.count(max(bids)) == 1)
    assert won == sum(score for game, _, score, _ in results if game == first_game(sensei)) > 0


def test_inputs_replies_logs_and_times_are_stored_and_merged(sensei):
    add_sums(sensei, "--log {LOG}")
    slow = adder(sensei, "slow", 1, 'print("saw", turn, file=sys.stderr); time.sleep(0.1)')
    assert play(sensei, slow, adder(sensei, "fast", 2)) == [(3, 2, "ok"), (6, 1, "ok")]
    asks = stored_asks(sensei)
    assert asks[2:4] == [(0, "1 19 1 2\n", "20", ""), (1, "1 19 2 2\n", "21", "turn 1 is over\n")]
    assert sensei.sql("SELECT log FROM recording WHERE game_id = ? AND seat = 0",
                      first_game(sensei)) == [
        ("0\tsaw 0\n1\tsaw 1\n2\tsaw 2\n",)]
    assert sensei.sql("SELECT turns, confined, think_worst_us > 20000 FROM results"
                      " WHERE game_id = ? AND seat = 0",
                      first_game(sensei)) == [(3, 1, 1)]
    transcripts = "SELECT asks, log FROM transcript JOIN game ON game.id = game_id ORDER BY lineup"
    stored = sensei.sql(transcripts)
    assert json.loads(zlib.decompress(stored[0][1])) == ["saw 0\nsaw 1\nsaw 2\n", ""]

    sensei.db.rename(sensei.folder / "other.db")
    sensei("merge", "other.db")
    assert sensei.sql(transcripts) == stored


@pytest.mark.parametrize("start", ["path", "split", "shell", "twice"])
def test_a_player_starts_wherever_sensei_and_its_files_are(tmp_path, start):
    home = tmp_path / "it's a $home"
    shutil.copytree(BUILD / "lib/sensei", home / "lib/sensei",
                    ignore=shutil.ignore_patterns("bots"))
    sensei = Sensei(tmp_path, [shutil.copy(BUILD / "sensei", home)])
    temporary = home / ("long " * 30 + "name")
    temporary.mkdir()
    sensei.env["TMPDIR"] = str(temporary)
    try:
        add_sums(sensei, "--start", start, seats=1)
        assert play(sensei, adder(sensei, "one", 1)) == [(3, 1, "ok")]
    finally:
        sensei.stop_all()
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("flags", ["--notices --pieces 0.15", "--together",
                                   "--together --notices --limit 20"])
def test_the_referees_own_time_is_not_the_bots(sensei, flags):
    add_sums(sensei, "--turns 2", flags)
    assert play(sensei, adder(sensei, "one", 1), adder(sensei, "two", 2),
                options=("--set", "turn-ms=100")) == [(2, 2, "ok"), (4, 1, "ok")]
    replied = [(seat, text) for seat, text, reply, _ in stored_asks(sensei) if reply]
    assert [seat for seat, _ in replied] == [0, 1, 0, 1]
    assert replied[2][1] == "notice\n" * ("notices" in flags) + "1 19 1 2\n"


def test_a_reply_may_come_in_pieces(sensei):
    add_sums(sensei, "--lines 2", seats=1)
    bot = adder(sensei, "slow", 1,
                "os.write(1, b'thi'); time.sleep(0.01); os.write(1, b'nking\\n'); time.sleep(0.1)")
    assert play(sensei, bot) == [(3, 1, "ok")]
    assert stored_asks(sensei)[1][2] == "thinking\n20"
    assert sensei.sql("SELECT think_worst_us > 30000 FROM result") == [(1,)]


def test_a_plugin_gets_each_ask_whole(sensei):
    add_sums(sensei, "--pieces 0.02 --notices --turns 2", seats=1)
    (sensei.folder / "plus.c").write_text(r"""
        #include <sensei/bot.h>
        #include <stdio.h>
        static size_t turn(void *state, const char *input, size_t size, char *reply, size_t room) {
            int number = atoi(strchr(input, ' ') ? strchr(input, ' ') : "");
            return snprintf(reply, room, "%d", number + 4);
        }
        SENSEI_BOT = {SENSEI_BOT_HEAD, "sums", NULL, NULL, turn, NULL};""")
    assert play(sensei, "./plus.c") == [(8, 1, "ok")]
    assert [ask[1:3] for ask in stored_asks(sensei)][:2] == [
        ("0 41 0\n", "45"), ("notice\n1 19 4\n", "23")]


def test_lower_may_be_better(sensei):
    add_sums(sensei, more=["--lower-is-better"])
    assert play(sensei, adder(sensei, "one", 1), adder(sensei, "two", 2)) == [
        (3, 1, "ok"), (6, 2, "ok")]


def test_standard_error_that_the_referee_does_not_read_blocks_nobody(sensei):
    add_sums(sensei, "--log {LOG}", seats=1)
    assert play(sensei, adder(sensei, "loud", 1, "os.write(2, b'x' * 50000)")) == [(3, 1, "ok")]


def test_a_bot_may_read_its_only_input_to_the_end(sensei):
    sensei("referee", "sums", "cmd:sh -c 'printf \"1\\n2\\n3\\n\" | {P1} | tail -n 1'")
    (sensei.folder / "total.py").write_text(
        "import sys\nnumbers = map(int, sys.stdin.read().split())\nprint(0)\nprint(sum(numbers))")
    assert play(sensei, "./total.py") == [(6, 1, "ok")]
