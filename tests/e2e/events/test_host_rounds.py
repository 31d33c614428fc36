"""Running an event: rounds, cuts, the standings and house bots."""
import csv
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from authoring import write
from harness import plugin, wait_until
from hosting import FAST, scripted


def standings(sensei, event):
    """They must be the same when stored, on the projector and in the host's download."""
    stored = [(row["rank"], row["bot"], row["rating"]) for row in sensei.json("standings")]
    leaders = event.json("/api/projector")["leaders"]
    assert [(row["rank"], row["name"], row["score"]) for row in leaders] == stored
    text = event.private("/host/results.csv")
    assert [row["name"] for row in csv.DictReader(text.splitlines())] == [row[1] for row in stored]
    return stored


def test_a_round_gives_each_player_a_game_that_replays(sensei, host):
    event = host(*FAST, "--bot", "greedy", "--set", "levels=all-figures")
    ada = event.register("Ada")
    event.act("start-round", ticks=100000)
    wire = ada.connect()
    for _ in range(10):
        wire.board()
        wire.send("left,down")
    seed = sensei.sql("SELECT seed FROM event_round WHERE number = 1")[0][0]
    event.register("Late")
    wait_until(lambda: event.controls()["roster"][0]["score"] > 30)
    event.pass_ticks(3)
    shown = [event.private(path) for path in (
        "/", "/api", "/projector", "/api/projector", "/api/rules", "/api/host", "/games", ada.page)]
    assert seed not in "".join(shown) + sensei("games").stdout + sensei("standings").stdout
    event.act("stop-round")

    games = {game["players"][0]["bot"]: game for game in sensei.json("games") if game["round"]}
    assert {(game["seed"], game["source"], game["partial"]) for game in games.values()} == {
        (seed, "hosted", True)}
    assert games["Late"]["turns"] < games["Ada"]["turns"] == games["greedy"]["turns"]
    live = {row["name"]: row["score"] for row in event.controls()["roster"]}
    openings = set()
    for name, game in games.items():
        trace = sensei("trace", game["id"]).stdout
        sensei("verify", "-", input=trace)
        assert json.loads(trace.splitlines()[-1])["score"] == game["players"][0]["score"]
        assert game["players"][0]["score"] == live[name]
        assert name in event.request(f"/games/{game['id']}").text
        openings.add(trace.splitlines()[1])
    assert len(openings) == 1
    assert sensei("trace", games["Ada"]["id"]).stdout.count('"cmd":"left,down"') >= 9
    assert sensei.sql("SELECT count(*) FROM event_journal") == [(0,)]


def test_a_round_ends_by_itself_after_its_ticks_and_can_be_extended(sensei, host):
    event = host()
    event.register("Ada")
    event.act("start-round", ticks=30, turn_ms=3600000)
    assert event.state()["time_left"] == "30:00:00"
    assert "round 1 is being played" in event.refusal("start-round").lower()
    assert "this one has 30 already" in event.refusal("extend", ticks=999971)
    event.act("extend", ticks=12)
    event.act("configure", turn_ms=1, size=10)
    event.await_break()
    [game] = sensei.json("games")
    assert (game["turns"], game["partial"]) == (42, False)
    assert '"size":18' in sensei("trace", game["id"]).stdout
    assert event.json("/api/rules")["options"]["size"] == 10


def test_standings_follow_scoring_ties_cuts_and_voids(sensei, host):
    event = host()
    for name in "ABCD":
        event.register(name)
    assert "needs a round" in event.refusal("cut", top=2)
    scripted(sensei, event, {"A": (50, 1), "B": (50, 0), "C": (40, 0), "D": (40, 0)})
    assert standings(sensei, event) == [(1, "B", 50), (2, "A", 50), (3, "C", 40), (3, "D", 40)]
    assert "among the top 3" in event.refusal("cut", top=3)
    event.act("cut", top=2)
    event.register("E")
    scripted(sensei, event, {"A": (9, 0), "B": (5, 0)})
    assert {game["players"][0]["bot"] for game in sensei.json("games") if game["round"] == 2} == {
        "A", "B"}
    outside = [(3, "C", 40), (3, "D", 40), (None, "E", None)]
    assert standings(sensei, event) == [(1, "A", 9), (2, "B", 5), *outside]
    event.act("scoring", by="sum")
    assert standings(sensei, event) == [(1, "A", 59), (2, "B", 55), *outside]
    event.act("void", round=2)
    assert standings(sensei, event) == [(1, "B", 50), (2, "A", 50), *outside]
    assert len(sensei.json("games")) == 6
    event.act("restore", round=2)
    event.act("undo-cut")
    event.act("end", by="last")
    assert standings(sensei, event)[:4] == [(1, "A", 9), (2, "B", 5), (3, "C", 0), (3, "D", 0)]
    podium = event.json("/api/tournaments/tetris-1")["event"]["podium"]
    assert [place["name"] for place in podium] == list("ABCD")

    for action in ("start-round", "warm-up", "void", "scoring", "undo-cut", "remove"):
        assert "reopen it first" in event.refusal(action, round=1, by="sum")
    event.act("reopen")
    assert event.json("/api/projector")["podium"] == []


def test_a_replayed_round_is_void_and_comes_again_on_fresh_pieces(sensei, host):
    event = host("--set", "size=8")
    event.register("Ada")
    event.act("start-round", ticks=7, turn_ms=1)
    event.await_break()
    event.act("configure", size=12, ticks=99)
    event.act("replay", round=1)
    event.await_break()
    first, second = event.json("/api/tournaments/tetris-1")["event"]["rounds"]
    assert (first["voided"], second["voided"], second["round"]) == (True, False, 2)
    assert first["options"] == second["options"] and first["seed"] != second["seed"]


def test_a_warm_up_decides_only_an_event_without_rounds(sensei, host):
    event = host(*FAST, "--bot", "greedy")
    ada = event.register("Ada")
    wait_until(lambda: ada.row()["score"])
    event.act("end")
    assert [(row["rank"], row["bot"]) for row in sensei.json("standings")] == [
        (1, "Ada"), (None, "greedy")]
    event.act("reopen")
    event.act("start-round", ticks=1)
    event.await_break()
    assert [(row["rating"], row["games"]) for row in sensei.json("standings")][0] == (0, 1)


def test_new_rules_restart_the_warm_up(host):
    event = host(*FAST)
    wire = event.register("Ada").connect()
    wire.board()
    assert "from 4 to 64" in event.refusal("configure", size=3)
    event.act("configure", size=6)
    wire.send("")
    assert len(wire.board()["layers"][0]) == 36


@pytest.mark.parametrize("ticks, level", [(900, 10), (91, 1), (92, 2)])
def test_the_form_knows_which_level_can_be_reached(host, ticks, level):
    levels = host().controls()["levels"]
    assert max(row["level"] for row in levels if row["earliest_tick"] < ticks) == level


def test_a_hosted_event_is_neither_hosted_again_nor_deleted(sensei, host):
    event = host("--name", "Cup")
    event.register("Ada")
    again = ("host", "tetris", "--listen", "127.0.0.1:0", "--name", "Cup")
    assert "being hosted already" in sensei.refusal(*again, status=1)
    assert "is being hosted" in sensei.refusal("delete", "Cup", "--yes", status=1)
    host("--name", "Other").register("Ada")
    event.stop()
    sensei("delete", "Cup", "--yes")
    assert sensei.sql("SELECT count(*) FROM version") == [(1,)]


def test_house_bots_come_from_the_page_too_and_their_faults_are_results(sensei, host):
    event = host(*FAST)
    event.register("random")
    assert "no tetris bot named" in event.refusal("house-bot", bot="nothing")
    assert "put NAME=" in event.refusal("house-bot", bot="random")
    event.act("start-round", ticks=100000)
    event.act("house-bot", bot=plugin("segfault"))
    wait_until(lambda: event.controls()["roster"][1]["fault"])
    event.act("stop-round")
    statuses = {game["players"][0]["bot"]: game["players"][0]["status"]
                for game in sensei.json("games")}
    assert statuses == {"random": "ok", "segfault": "crashed"}
    event.act("remove", player=event.controls()["roster"][1]["id"])
    event.restart(signal.SIGINT, "--bot", plugin("segfault"))
    assert [row["name"] for row in event.controls()["roster"]] == ["random"]


@pytest.mark.parametrize("words, message", [
    (["royale", "--tick-ms", 100], "royale is hosted as a ladder"),
    (["royale", "--trusted"], "would leave unconfined"),
    (["tetris", "--closes", "2090-01-15 18:00"], "sensei ladder tetris"),
    (["tetris", "--disk-limit", "2G"], "--disk-limit is for a ladder"),
    (["tetris", "--tick-ms", 0], "--tick-ms"),
    (["tetris", "--set", "size=99"], "from 4 to 64"),
    (["tetris", "--public-url", "dojo.example"], "an address such as"),
    (["tetris", "--public-url", "https://dojo.example/x"], "clients for Java, Python and Go"),
])
def test_bad_usage_is_refused_and_leaves_nothing(sensei, words, message):
    assert message in sensei.refusal("host", *words, "--listen", "127.0.0.1:0")
    assert not sensei.db.exists()


def test_stopping_does_not_wait_for_a_house_bots_compiler(sensei, host):
    write(sensei, {"my.c": "", "my-cc": '#!/bin/sh\necho $$ >"$MARK"\nexec sleep 600'})
    (sensei.folder / "my-cc").chmod(0o755)
    mark = sensei.folder / "compiler"
    sensei.env.update(CC=str(sensei.folder / "my-cc"), MARK=str(mark))
    event = host()
    with ThreadPoolExecutor() as pool:
        pool.submit(event.act, "house-bot", bot="./my.c")
        compiler = wait_until(lambda: mark.exists() and mark.read_text().strip())
        event.stop()
    assert not Path("/proc", compiler).exists()


def test_a_tournament_cannot_be_taken_for_an_event(sensei):
    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=5", "--name", "Cup")
    refusal = sensei.refusal("host", "tetris", "--listen", "127.0.0.1:0", "--name", "Cup")
    assert "not an event" in refusal


def test_a_round_with_other_rules_keeps_the_warm_up_as_it_was_played(sensei, host):
    event = host(*FAST)
    event.register("Ada")
    event.pass_ticks(3)
    event.act("start-round", ticks=2, turn_ms=1, line2=77)
    event.await_break()
    assert sorted(game["round"] for game in sensei.json("games")) == [0, 1]


def test_a_house_bots_game_has_the_log_of_that_round_alone(sensei, host):
    event = host("--tick-ms", 5, "--bot", plugin("narrator") + ":turn=1000000")
    for _ in range(2):
        event.act("start-round", ticks=100000)
        for _ in range(2):  # the first reply may be to a board of the round before
            event.pass_ticks(1)
            wait_until(lambda: event.controls()["roster"][0]["late_streak"] == 0)
        event.act("stop-round")
    logs = [event.json(f"/api/games/{game['id']}")["players"][0]["log"]
            for game in sensei.json("games")]
    assert [json.dumps(log).count('src=x>0"') for log in logs] == [1, 1]


def test_an_event_without_results_leaves_the_stored_leaderboard_in_front(sensei, host):
    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=5", "--name", "stored")
    event = host("--name", "live", "--start", "--bot", "random")
    assert f"Results    {event.url}/\n" in event.printed
    assert event.json("/api/")["name"] == "stored"


def test_the_host_is_told_of_a_pin(sensei, host):
    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=5", "--name", "stored")
    assert "sensei pin" not in host("--name", "live").stop()
    sensei("pin", "stored")
    assert "stays on 'stored' until 'sensei pin --clear'" in host("--name", "live").stop()
