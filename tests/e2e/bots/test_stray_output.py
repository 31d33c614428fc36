"""What a command prints on standard output besides its replies."""
import pytest

from authoring import replies, write
from handing_in import dropper, hand_in
from harness import wait_until
from hosting import text_of
from serving import Server

UNHURRIED = ("--set", "turn-ms=600000")

REPORT = r"""
import os, sys
def report(opening=""):
    for line in [opening, "FatalError: no abstract method", *["  at frame"] * 60]:
        os.write(1, line.encode() + b"\n")
    sys.exit(3)
"""
ROYALE_LOOP = """
sites = int(input())
for _ in range(sites): input()
while True:
    for _ in range(sites + 1): input()
    for _ in range(int(input())): input()
    %s
"""


def play(sensei, source, ticks=12):
    """Returns the player, and what the run printed."""
    write(sensei, {"my.py": source})
    run = sensei("run", "tetris", "./my.py", "--seeds", 1, "--set", f"ticks={ticks}", *UNHURRIED)
    return sensei.json("games")[0]["players"][0], run.stdout


@pytest.mark.parametrize("steps, turn, ticks", [
    ("report()", 0, 12),
    ("report()", 0, 1),
    ("input(); report()", 0, 12),
    ("input(); print('FatalError: no abstract method'); sys.exit(0)", 0, 12),
    ("for _ in range(2): input(); print('DOWN', flush=True)\ninput(); report('Oh no!')", 2, 12),
])
def test_last_words_are_logged_and_not_played(sensei, steps, turn, ticks):
    player, printed = play(sensei, REPORT + steps, ticks)
    assert (player["status"], player["fault_turn"]) == ("crashed", turn)
    assert ("while starting" in player["cause"]) == (steps == "report()")
    assert replies(sensei) == ["DOWN"] * turn + [""] * (ticks - turn)
    assert f"{turn}\tFatalError: no abstract method\n" in sensei("trace", 1, "--log", 0).stdout
    assert "Its log says: FatalError: no abstract method" in printed


@pytest.mark.parametrize("steps", ["report()", "print('FatalError: no abstract method')"])
def test_last_words_in_a_duel(sensei, steps):
    write(sensei, {"my.py": REPORT + steps})
    sensei("run", "royale", "./my.py", "idle", "--seeds", 1, "--set", "first-turn-ms=600000")
    faults = sensei.sql("SELECT status, fault_turn, log LIKE '%no abstract method%' FROM faults")
    assert faults == [("crashed", 0, 1)] * 2


def test_moves_written_ahead_are_played_after_the_bot_has_gone(sensei):
    player, _ = play(sensei, r"print('\nLEFT\n\nDOWN')")
    assert (player["status"], player["fault_turn"]) == ("crashed", 4)
    assert replies(sensei)[:5] == ["", "LEFT", "", "DOWN", ""]


@pytest.mark.parametrize("start, turn, quoted", [
    ("", "print('piece 7'); print('DOWN', flush=True)", '"piece 7"'),
    ("", r"os.write(1, b'DOWN\nthinking\n')", '"thinking"'),
    ("", r"os.write(1, b'DOWN\n\n')", "an empty line"),
    ("print('My bot, version 2', flush=True)", "print('DOWN', flush=True)", '"My bot, version 2"'),
])
def test_stray_output_gets_a_warning_that_quotes_it(sensei, start, turn, quoted):
    player, printed = play(sensei, f"import os\n{start}\nwhile input(): {turn}")
    assert player["status"] == "ok"
    assert quoted in player["warning"] and "standard error" in player["warning"]
    assert player["warning"] in printed and player["warning"] in sensei("games").stdout
    sensei("merge", "sensei.db", "--db", "other.db")
    assert player["warning"] in sensei("standings", "--db", "other.db").stdout


def test_any_one_line_for_each_board_gets_no_warning(sensei):
    player, printed = play(sensei, r"""
        import itertools
        for reply in itertools.cycle(["", "STOP", "no move yet", "message('hi')", "leftLeftDOWN"]):
            input()
            print(reply, end="\r\n", flush=True)""")
    assert (player["status"], player["warning"]) == ("ok", None) and "Warning" not in printed


def test_stray_output_in_a_duel_is_quoted_with_the_reply(sensei):
    write(sensei, {"my.py": ROYALE_LOOP % r"print('turn begins\nWAIT\nTRAIN', flush=True)"})
    sensei("run", "royale", "./my.py", "idle", "--seeds", 1, "--set", "first-turn-ms=600000")
    [(cause,)] = sensei.sql("SELECT DISTINCT cause FROM faults WHERE status = 'invalid'")
    assert r'"turn begins\nWAIT"' in cause and "standard error" in cause


def test_a_bot_that_never_gives_a_command_is_not_healthy(sensei):
    player, _ = play(sensei, "while input(): print('AbstractError: shutdown', flush=True)")
    assert (player["status"], player["fault_turn"]) == ("invalid", 0)
    assert 'never gave a command; its first reply was "AbstractError: shutdown"' in player["cause"]

    player, printed = play(sensei, "while input(): print(flush=True)")
    assert player["status"] == "ok" and "never gave a command" in printed


def test_a_bot_that_never_replies_has_a_fault_in_the_shortest_game(sensei):
    write(sensei, {"my.py": "import sys\nfor board in sys.stdin: print('DOWN')"})
    sensei("run", "tetris", "./my.py", "--seeds", 1, "--set", "ticks=2", "--set", "turn-ms=50")
    assert sensei.sql("SELECT status, fault_turn FROM faults") == [("timeout", 0)]


def test_the_tournaments_page_shows_each_bots_first_warning(sensei):
    write(sensei, {"my.py": r"while input(): print('<b>7\nDOWN', flush=True)"})
    sensei("run", "tetris", "./my.py", "greedy", "--name", "t", "--seeds", 2, "--set", "ticks=9",
           *UNHURRIED)
    with Server(sensei) as server:
        page = text_of(server.get("/tournaments/t").body.decode())
    assert page.count("Warning about") == 1 and 'it printed "<b>7" besides its reply' in page


def test_a_live_round_shows_its_warnings_and_quotes_an_upload_to_its_author_alone(sensei, host):
    write(sensei, {"chatty.py": r"while input(): print('piece\nDOWN', flush=True)",
                   "mute.py": "while input(): print(flush=True)"})
    cup = host("--bot", "./chatty.py", "--bot", "./mute.py", "--bot", "greedy",
               "--name", "cup", "--uploads", "--tick-ms", 20)
    ann = cup.register("Ann")
    cup.register("Absent")
    hand_in(ann, dropper("DOWN\nher secret"))
    cup.act("start-round", ticks=100000, turn_ms=20)

    def marked(flag):
        return {row["name"] for row in cup.controls()["roster"] if row[flag]}

    wait_until(lambda: marked("stray_output") == {"chatty", "Ann"}
               and marked("no_commands") == {"mute"})
    wait_until(lambda: ">Stray output<" in cup.private("/host"))
    assert 'In this round, it printed "her secret"' in text_of(cup.request(ann.page).text)
    assert "secret" not in cup.request(ann.page.split("?")[0]).text
    cup.pass_ticks(3)
    cup.act("stop-round")
    cup.await_break()
    warnings = dict(sensei.sql("SELECT bot, warning FROM results WHERE round = 1 AND warning > ''"))
    assert set(warnings) == {"chatty", "mute", "Ann"}
    assert '"piece"' in warnings["chatty"] and "secret" not in warnings["Ann"]
    assert text_of(cup.request("/tournaments/cup").text).count("Warning about") == 3
