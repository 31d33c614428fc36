"""An event through kills, a locked database and a full disk."""
import fcntl
import json
import resource
import signal
import sqlite3

from handing_in import choose, dropper, send, state, verdict
from harness import wait_until
from hosting import FAST


def test_the_same_command_brings_everything_back_after_a_kill(sensei, host):
    event = host(*FAST, "--bot", "greedy")
    ada, first_key = event.register("Ada"), event.key
    event.act("start-round", ticks=100000, turn_ms=2, line2=77)
    wire = ada.connect()
    for turn in range(40):
        wire.board()
        wire.send("left," * (turn % 7) + "down")
    event.act("pause")
    before, ticks = event.screen(), event.state()["ticks"]
    event.act("join-code", join_code="open sesame")
    event.restart()

    assert "Hosting tetris-1" in event.printed and event.key != first_key
    assert (event.screen(), event.state()["ticks"]) == (before, ticks)
    assert (event.state()["tick_ms"], event.state()["needs_join_code"]) == (2, True)
    assert event.json("/api/rules")["options"]["line2"] == 77
    event.key = first_key
    wire = ada.connect()
    event.act("resume")
    wire.board()
    event.pass_ticks(5)
    event.restart(signal.SIGKILL, "--tick-ms", 9)
    assert (event.state()["paused"], event.state()["tick_ms"]) == (True, 9)
    event.act("stop-round")
    for game in sensei.json("games"):
        last = json.loads(sensei("trace", game["id"]).stdout.splitlines()[-1])
        assert last["score"] == game["players"][0]["score"]


def journal_bytes(sensei):
    return sensei.sql("SELECT total(length(moves)) FROM event_journal")[0][0]


def test_play_is_journalled_as_it_goes_and_a_warm_up_goes_on_by_itself(sensei, host):
    event = host(*FAST)
    ada = event.register("Ada")
    score = wait_until(lambda: ada.row()["score"])
    most_bytes = 3 * event.state()["ticks"]  # a tick takes one byte, or three once she is in
    wait_until(lambda: journal_bytes(sensei) >= most_bytes)
    event.restart()
    assert ada.row()["score"] >= score
    ada.connect().board()


def restart_with_journal(sensei, event, moves):
    event.stop()
    sensei.sql("DELETE FROM event_journal")
    sensei.sql("INSERT INTO event_journal (tournament_id, moves) VALUES (1, ?)", moves)
    event.start()


def test_a_warm_up_starts_afresh_before_its_journal_grows_too_long(sensei, host):
    event = host(*FAST)
    restart_with_journal(sensei, event, bytes(999_999))
    wait_until(lambda: event.state()["ticks"] < 999_999)
    wait_until(lambda: journal_bytes(sensei) < 1e5)
    assert (event.state()["phase"], sensei.json("games")) == ("warm-up", [])


def test_a_large_round_is_stored_in_shares_and_a_damaged_journal_is_named(sensei, host):
    event = host("--tick-ms", 3600000)
    for name in "ABC":
        event.register(name)
    event.act("start-round", ticks=100000)
    tick = b"".join(bytes([player, 2, 0, 127]) + reply.ljust(127) for player, reply in (
        (1, b"down"), (2, b"act(0,0)"), (3, b"")))
    restart_with_journal(sensei, event, (tick + b"\0") * 45000)
    live = [row["score"] for row in event.controls()["roster"]]
    event.act("stop-round", status=(303, 202))  # 202 if storing takes over ten seconds
    event.await_break()
    games = sensei.json("games")
    assert [(game["turns"], game["players"][0]["score"]) for game in games] == [
        (45000, score) for score in live]
    assert [game["players"][0]["penalties"]["resets"] for game in games] == [0, 45000, 0]

    event.act("warm-up")
    event.stop()
    sensei.sql("INSERT INTO event_journal (tournament_id, moves) VALUES (1, ?)", tick[:-1])
    refusal = sensei.refusal("host", "tetris", "--listen", "127.0.0.1:0", status=1)
    assert "journal of the round is damaged" in refusal


def test_play_and_pages_go_on_while_the_database_is_locked(sensei, host):
    event = host(*FAST)
    wire = event.register("Ada").connect()
    holder = sqlite3.connect(sensei.db, timeout=60)
    holder.execute("BEGIN IMMEDIATE")
    for _ in range(120):
        wire.board()
        wire.send("")
    assert event.state()["ticks"] >= 119
    holder.close()


def test_a_database_that_another_sensei_keeps_busy_is_shown_and_loses_nothing(sensei, host):
    event = host("--uploads")
    ada = event.register("Ada")
    with open(f"{sensei.db}-wal", "ab") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        event.act("rename", status=202, player=ada.id, name="Adele")
        assert event.controls()["storage_problem"] == "the database is busy"
        choose(ada, "own", status=500)
    wait_until(lambda: "storage_problem" not in event.controls())
    event.restart()
    assert [row["name"] for row in event.controls()["roster"]] == ["Adele"]


def test_a_full_disk_is_shown_and_loses_nothing(sensei, host):
    event = host(*FAST)
    ada = event.register("Ada")
    wire = ada.connect()
    resource.prlimit(event.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    wait_until(lambda: "storage_problem" in event.controls())
    assert "not being stored" in event.private("/host")
    form = {"name": "Bob", "email": "bob@example.com"}
    assert event.request("/codenjoy-contest/register", form).status == 503
    wire.board()
    event.act("start-round", status=202, ticks=20)
    wait_until(lambda: event.state()["phase"] == "break")
    assert "not being stored" in event.act("new-link", status=202, player=ada.id).text
    assert any("not being stored" in line for line in event.process.stderr)
    resource.prlimit(event.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    wait_until(lambda: "storage_problem" not in event.controls())
    event.register("Bob")
    assert [game["turns"] for game in sensei.json("games") if game["round"] == 1] == [20]


def test_a_round_goes_on_after_a_kill_once_its_bots_are_back(sensei, host):
    event = host(*FAST)
    ada, bob, _ = map(event.register, ["Ada", "Bob", "never connects"])
    wires = [ada.connect(), bob.connect()]
    event.act("start-round", ticks=100000)
    wait_until(lambda: journal_bytes(sensei) > 50)
    for _ in range(2):
        event.restart()
        wires.append(ada.connect())
        assert (event.state()["paused"], event.controls()["awaited"]) == (True, [{"name": "Bob"}])
    assert "once these bots are back" in event.private("/host")
    wires.append(bob.connect())
    wires[-1].board()

    event.restart()
    event.act("resume")
    event.pass_ticks(2)


def test_play_stands_still_rather_than_filling_the_memory_when_the_disk_is_full(host):
    event = host(*FAST)
    wires = [event.register(f"player {number}").connect() for number in range(50)]
    resource.prlimit(event.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))

    def flood():
        for wire in wires:
            wire.send("act" * 21000)
        return event.controls()["is_held_for_storage"]

    wait_until(flood)
    ticks = event.state()["ticks"]
    event.act("resume", status=202)
    assert (event.state()["paused"], event.state()["ticks"]) == (True, ticks)
    resource.prlimit(event.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    event.pass_ticks(2)


def test_a_hand_in_or_a_choice_is_confirmed_only_once_it_is_stored(sensei, host):
    event = host("--uploads")
    ada = event.register("Ada")
    sensei.sql("CREATE TRIGGER obstacle BEFORE UPDATE ON event_player"
               " BEGIN SELECT RAISE(ABORT, 'no room'); END")
    assert send(ada, dropper())[0] == 202
    assert wait_until(lambda: (now := state(ada))["versions"] and now)["upload"] == "checking"
    assert "still being checked" in send(ada, dropper("LEFT"))[1]["error"]
    answer = event.request(ada.page.replace("?", "/bot?"), {"version": 1})
    assert answer.status == 500 and "cannot store it just now" in answer.text

    sensei.sql("DROP TRIGGER obstacle")
    assert verdict(ada)["upload"] == "accepted"
    event.restart()
    assert state(ada)["playing"] == 1
    choose(ada, "own")
    event.restart()
    assert state(ada)["playing"] is None
