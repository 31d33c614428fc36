"""A bot's fault in a referee's game is told by its kind, and a delay of the referee's is none."""
import pytest

from refereeing import add_sums, adder, first_game, stored_asks

LIMITS = ("--set", "turn-ms=200", "--set", "first-turn-ms=2000")


def play(sensei, *bots, options=LIMITS):
    """The results of the only game in which the bots sit as they are given."""
    sensei("run", "sums", *bots, "--seed-list", "7", *options)
    return sensei.sql("SELECT score, status, fault_turn, cause FROM result WHERE game_id = ?"
                      " ORDER BY seat",
                      first_game(sensei))


@pytest.mark.parametrize("flags", ["", "--limit 0.2"])
@pytest.mark.parametrize("statement, status, cause", [
    ("os.abort()", "crashed", "SIGABRT"),
    ("sys.exit()", "crashed", "must keep reading"),
    ("time.sleep(999)", "timeout", "no reply within 200 ms; it was asleep"),
    ("continue", "timeout", "it is waiting for more input"),
])
def test_a_crash_is_told_from_a_timeout(sensei, flags, statement, status, cause):
    add_sums(sensei, flags, seats=1)
    [result] = play(sensei, adder(sensei, "faulty", 5, f"if turn == 1: {statement}"))
    assert result[:3] == (-1, status, 1) and cause in result[3]
    assert [reply for _, _, reply, _ in stored_asks(sensei)] == ["46", None]


def test_the_others_play_on_without_a_faulty_bot(sensei):
    add_sums(sensei)
    faulty, sound = play(sensei, adder(sensei, "faulty", 5, "while turn == 1: pass"),
                         adder(sensei, "sound", 1))
    assert faulty[:3] == (-1, "timeout", 1) and sound == (3, "ok", None, None)


def test_a_missing_reply_is_late_though_the_referee_was_not_seen_to_wait(sensei):
    add_sums(sensei, "--limit 0.2 --slow 2")
    results = play(sensei, adder(sensei, "mute", 5, "if turn == 2: continue"), "cmd:yes 999")
    assert results[0][:3] == (-1, "timeout", 2)


def test_a_pause_after_a_last_notice_makes_no_bot_late(sensei):
    add_sums(sensei, "--turns 1 --notices --linger 0.3")
    results = play(sensei, "cmd:sed -u s/.*/999/", adder(sensei, "sound", 1))
    assert results == [(9, "ok", None, None), (1, "ok", None, None)]


def test_a_wait_that_only_a_second_run_has_makes_no_bot_late(sensei):
    (sensei.folder / "drain.py").write_text("""\
import select, sys
from subprocess import PIPE, Popen
players = [Popen(command, stdin=PIPE, stdout=PIPE, text=True) for command in sys.argv[2:]]
for player in players:
    print("0 1", file=player.stdin, flush=True)
    print(player.stdout.readline())
for player in players:
    print("notice", file=player.stdin, flush=True)
select.select([player.stdout for player in players], [], [], 0.3)
""")
    sensei("referee", "sums", "cmd:python3 -S drain.py {SEED} {PLAYERS}", "--seats", 2)
    (sensei.folder / "chatty.py").write_text(
        "import time\nwhile input(): time.sleep(0.02); print(1, flush=True)")
    results = play(sensei, adder(sensei, "sound", 1), "./chatty.py")
    assert results == [(2, "ok", None, None), (1, "ok", None, None)]


def test_a_reply_with_too_few_lines_is_late(sensei):
    add_sums(sensei, "--lines 2", seats=1)
    [result] = play(sensei, adder(sensei, "short", 1, "if turn == 0: print()"))
    assert result[:3] == (-1, "timeout", 1) and "the start of a reply" in result[3]


def test_a_reply_that_the_referee_rejects_is_invalid(sensei):
    add_sums(sensei, "--json", seats=1)
    assert play(sensei, adder(sensei, "wrong", 0.5)) == [
        (0, "invalid", 0, "the referee reported an error for it")]


def test_no_result_is_made_up_for_a_referee_that_fails_after_a_bots_fault(sensei):
    add_sums(sensei, "--naive", seats=1)
    said = sensei.refusal("run", "sums", adder(sensei, "faulty", 5, "if turn == 1: os.abort()"),
                          "--seed-list", "7", *LIMITS, status=1)
    assert "ValueError" in said and "Player 1 was out: killed by signal 6" in said
    assert sensei.stored_games() == 0


def test_a_quick_first_reply_is_timed(sensei):
    add_sums(sensei, "--turns 1", seats=1)
    sensei("run", "sums", "cmd:cat", "--seeds", 12, *LIMITS)
    # Under load, the stopwatch may rightly charge nothing for some replies that are this quick.
    [(timed,)] = sensei.sql("SELECT count(*) FROM result WHERE think_worst_us > 0")
    assert timed >= 3


def test_a_bot_may_exit_after_its_last_reply(sensei):
    add_sums(sensei, "--notices", seats=1)
    bot = adder(sensei, "done", 1, "if turn == 2: print(number + 1, flush=True); sys.exit()")
    assert play(sensei, bot) == [(3, "ok", None, None)]


def test_a_slow_start_is_not_the_referees_to_judge(sensei):
    add_sums(sensei, "--limit 0.3", seats=1, seeded=False)
    bot = adder(sensei, "sleepy", 1)
    path = sensei.folder / bot
    path.write_text("import time; time.sleep(0.6)\n" + path.read_text())
    assert play(sensei, bot, options=("--set", "turn-ms=300", "--set", "first-turn-ms=300")) == [
        (3, "ok", None, None)]


@pytest.mark.parametrize("flags", ["--slow 1", "--slow 2", "--slow 2 --together"])
def test_a_slow_referee_is_run_again_and_no_bot_sees_it(sensei, flags):
    add_sums(sensei, "--limit 0.2", flags)
    log_and_think = "print(line, end='', file=sys.stderr); time.sleep(0.02)"
    results = play(sensei, *(adder(sensei, f"gain{n}", n, log_and_think) for n in (1, 2)))
    assert results == [(3, "ok", None, None), (6, "ok", None, None)]
    asks = stored_asks(sensei)
    assert [seat for seat, *_ in asks] == [0, 1] * 3
    assert sensei.sql("SELECT log FROM recording WHERE game_id = ? AND seat = 1",
                      first_game(sensei)) == [
        ("".join(f"{turn}\t{text}" for turn, (_, text, _, _) in enumerate(asks[1::2])),)]


def test_a_referee_with_a_shorter_limit_makes_no_bot_late(sensei):
    add_sums(sensei, "--limit 0.05", seats=1)
    assert play(sensei, adder(sensei, "slow", 1, "time.sleep(0.1)"),
                options=("--set", "turn-ms=1000")) == [(3, "ok", None, None)]


def test_without_a_seed_the_game_is_played_again(sensei):
    add_sums(sensei, seats=1)
    sensei("referee", "sums", "cmd:sh -c 'mkdir once && slow=\"--slow 1\";"
           " python3 -S sums.py 1 --limit 0.2 $slow {P1}'")
    assert play(sensei, adder(sensei, "one", 1, "time.sleep(0.02)")) == [(3, "ok", None, None)]


def test_a_referee_that_is_always_too_slow_is_our_error(sensei):
    add_sums(sensei, "--limit 0.02 --slow 0 --json", seats=1, seeded=False)
    said = sensei.refusal("run", "sums", adder(sensei, "one", 1, "time.sleep(0.1)"),
                          "--seed-list", "7", status=1)
    assert "in 10 tries it kept giving up on replies that were in time" in said
    assert sensei.stored_games() == 0


def test_a_bot_may_print_its_replies_ahead_without_end(sensei):
    add_sums(sensei, seats=1)
    assert play(sensei, "cmd:yes 999") == [(27, "ok", None, None)]


def test_a_bot_that_is_to_speak_first_and_crashes_does_not_hang_the_game(sensei):
    sensei("referee", "sums", "cmd:sh -c '{P1} | (read -r greeting; echo ${#greeting})'")
    assert [result[:2] for result in play(sensei, "cmd:false")] == [(0, "crashed")]
