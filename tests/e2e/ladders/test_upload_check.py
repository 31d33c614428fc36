"""The test game that an upload to a ladder must pass, in any game."""
import os

from handing_in import dropper, hand_in
from harness import wait_until
from ladders import AMPLE_TIME
from refereeing import BOT, add_sums

FIRST_TURN_TOO = (*AMPLE_TIME, "--set", "first-turn-ms=60000")
PASSER = """\
sites = int(input())
for _ in range(sites):
    input()
for turn in range(999):
    for _ in range(sites + 1):
        input()
    units = [input().split() for _ in range(int(input()))]
    {statements}
    print("WAIT", "TRAIN", sep="\\n", flush=True)
"""


def passer(statements="pass"):
    return {"bot.py": PASSER.format(statements=statements)}


def adder(statements="pass"):
    return {"bot.py": BOT.format(gain=1, statements=statements)}


def test_a_duel_is_tried_from_both_seats_and_only_at_its_start(ladder):
    ann = ladder("royale", *FIRST_TURN_TOO).join("Ann")
    second_seat = "assert turn < 3 or units[0][2] == '0', 'my bug'"
    refused = hand_in(ann, passer(second_seat), "refused")
    assert "failed at turn 3" in refused["problem"] and "my bug" in refused["messages"]
    assert "JUMP" in hand_in(ann, passer("print('JUMP')"), "refused")["problem"]
    hand_in(ann, passer("assert turn < 20"), enter="no")


def test_an_empty_file_is_called_empty(ladder):
    ann = ladder("royale").join("Ann")
    for name in "bot.c", "bot.py":
        assert "is empty" in hand_in(ann, {name: ""}, "refused")["problem"]


def test_a_referee_tries_the_start_of_a_game_with_every_seat_filled(sensei, ladder):
    add_sums(sensei, "--turns=1000000", "--naive", seats=3)
    ann = ladder("sums", *FIRST_TURN_TOO).join("Ann")
    refused = hand_in(ann, adder("assert turn < 2, 'my bug'"), "refused")
    assert "failed at turn 2" in refused["problem"] and "my bug" in refused["messages"]
    confusing = hand_in(ann, adder("print('no number')"), "refused")
    assert "the referee failed" in confusing["problem"] and "sums.py" not in str(confusing)
    assert hand_in(ann, adder("assert len(scores) == 3"), enter="no")["messages"] == ""


def test_a_referees_rejection_counts_only_in_the_first_turn(sensei, ladder):
    add_sums(sensei, "--json", seats=1)
    ann = ladder("sums", *FIRST_TURN_TOO).join("Ann")
    gives_up = "if turn == {}: print('no move left', flush=True); continue"
    assert "turn 0" in hand_in(ann, adder(gives_up.format(0)), "refused")["problem"]
    assert "reported an error" in hand_in(ann, adder(gives_up.format(2)), enter="no")["messages"]


def test_the_game_whose_core_a_check_borrows_is_played_again(sensei, ladder):
    slow = dropper(before="__import__('time').sleep(0.1)")
    (sensei.folder / "slow.py").write_text(slow["bot.py"])
    core = min(os.sched_getaffinity(0))
    host = ladder("tetris", "./slow.py", "--set", "ticks=3", *AMPLE_TIME,
                  preexec_fn=lambda: os.sched_setaffinity(0, {core}))
    wait_until(lambda: sensei.sql("SELECT 1 FROM game"))
    hand_in(host.join("Ann"), dropper(), enter="no")
    [(played,)] = sensei.sql("SELECT count(*) FROM game")
    wait_until(lambda: len(sensei.sql("SELECT 1 FROM game")) > played + 1)
    games = sensei.sql("SELECT seed_index, status, turns FROM result JOIN game"
                       " USING (seed_index) ORDER BY 1")
    assert games == [(index, "ok", 3) for index in range(len(games))]
