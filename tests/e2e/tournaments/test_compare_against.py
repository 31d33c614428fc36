"""Two versions against the same opponents: `compare --against`, and /compare on stored games."""
import math
import shlex

import pytest

from merging import UNTIMED, assert_refused, outcome_of
from serving import Server

POOL = ("compare", "royale", "rush", "idle", "--against", "r=rush", "--against", "i=idle",
        *UNTIMED, "--seed", 1, "--name", "cup")


def share_against(games, bot, opponent):
    points = [{"win": 1, "draw": 0.5, "loss": 0}[player["outcome"]] for game in games
              if {player["bot"] for player in game["players"]} == {bot, opponent}
              for player in game["players"] if player["bot"] == bot]
    return sum(points) / len(points)


def essence(report):
    return [report[key] for key in ("verdict", "seeds", "difference", "low", "won", "test")] + [
        (row["bot"], row["games"], row["candidate_share"]) for row in report["opponents"]]


def test_both_play_each_opponent_from_each_seat_until_a_verdict(sensei):
    report = sensei.json(*POOL, "--require-better")
    games = sensei.json("games")
    assert len(games) == 8 * report["seeds"] == report["games_per_seed"] * report["seeds"] < 240
    for start in range(0, len(games), 8):
        seed = games[start:start + 8]
        assert len({game["seed"] for game in seed}) == 1
        lineups = [tuple(player["bot"] for player in game["players"]) for game in seed]
        assert sorted(lineups) == sorted(
            lineup for own in ("rush", "idle") for other in "ri"
            for lineup in ((own, other), (other, own)))
    assert [(row["bot"], row["candidate_share"], row["baseline_share"])
            for row in report["opponents"]] == [
        (bot, pytest.approx(share_against(games, "rush", bot)),
         pytest.approx(share_against(games, "idle", bot))) for bot in "ri"]
    assert 0 < report["low"] < report["difference"]

    out = sensei("resume").stdout
    assert "rush@1 is better" in out and "\nr@1 " in out and "\ni@1 " in out
    with Server(sensei) as server:
        for page in (server.page("/tournaments/cup"), server.page("/compare", a="rush", b="idle")):
            assert page.text.count("Against each opponent") == 1 and "is better" in page.text
        shared = server.json("/compare", a="rush", b="idle")["shared"]
        assert shared["difference"] == report["difference"]
        assert server.json("/compare", a="rush", b="r")["comparison"] is None, "r was not tested"
        command = server.json("/tournaments/cup")["command"]
    assert "--against r@1 --against i@1" in command
    assert sensei.json(*shlex.split(command)[1:], "--seeds", 1)["games_per_seed"] == 8


def test_it_resumes_and_merges_from_shards_like_one_whole_run(sensei):
    pool = (*POOL, "--seeds", 20)
    whole = sensei.json(*pool, "--db", "whole.db")
    assert whole["verdict"] == "better" and whole["seeds"] < 20
    for index in (1, 2):
        out = sensei(*pool, "--shard", f"{index}/2", "--db", f"{index}.db").stdout
        assert "once the shards are merged" in out
    assert "it is finished" in sensei("merge", "2.db", "1.db").stdout
    assert essence(sensei.json("resume")) == essence(whole)
    assert outcome_of(sensei, "sensei.db")["marks"][0][-1] == "better"
    assert essence(sensei.json("resume", "--db", "2.db", "--jobs", 3)) == essence(whole)

    sensei(*POOL[:6], *POOL[8:], "--seeds", 1, "--db", "fewer.db")
    assert "other opponents" in assert_refused(sensei, "fewer.db")


def test_a_stored_comparison_keeps_its_opponents(sensei):
    sensei(*POOL, "--seeds", 1)
    assert sensei.json(*POOL, "--seeds", 2)["seeds"] == 2
    for changed in (POOL[:4], POOL[:6], (*POOL[:8], "--against", "chokudai")):
        assert "other opponents" in sensei.refusal(*changed, "--name", "cup")
    sensei(*POOL[:4], "--name", "alone", "--seeds", 1)
    assert "other opponents" in sensei.refusal(*POOL[:6], "--name", "alone")


@pytest.mark.parametrize("arguments, message", [
    (("tetris", "greedy", "random", "--against", "beam"), "played alone"),
    (("royale", "rush", "idle", "--against", "idle"), "twin=idle"),
    (("royale", "rush", "idle", "--against", "nobody"), "nobody"),
    (("royale", "rush", "idle", "--against", "chokudai", "--normalized"), "normalized"),
])
def test_an_impossible_pool_is_refused_before_any_game(sensei, arguments, message):
    assert message in sensei.refusal("compare", *arguments)
    assert not sensei.db.exists()


def test_the_page_pairs_up_versions_that_never_met(sensei):
    def gauntlet(name, *arguments):
        sensei("run", "royale", *arguments, "--format", "gauntlet", "--name", name, *UNTIMED)
        return sensei.json("games", name)

    new = gauntlet("new", "new=rush", "rush", "idle", "--seed-list", "1,2,3,4")
    old = gauntlet("old", "old=idle", "rush", "other=idle", "--seed-list", "4,3,2,9")
    gauntlet("elsewhere", "far=idle", "rush", "--seed-list", "7")
    ours = share_against([game for game in new if game["seed"] != "1"], "new", "rush")
    assert share_against(old, "old", "rush") == 0 < ours
    with Server(sensei) as server:
        answer = server.json("/compare", a="new", b="old")
        shared = answer["shared"]
        assert answer["ground"]["pool"] and (shared["seeds"], shared["won"]) == (3, 3)
        assert [(row["bot"], row["a_share"], row["b_share"]) for row in shared["opponents"]] == [
            ("rush", pytest.approx(ours), 0)]
        assert 0 < shared["difference"] < math.inf
        seeds = {game["id"]: game["seed"] for game in new + old}
        assert all(seeds[row["game"]] == seeds[row["other_game"]] for row in shared["by_seed"])
        text = server.page("/compare", a="new", b="old").text
        assert "Against each opponent" in text and "new@1 old@1 --against rush@1" in text
        assert server.json("/compare", a="new", b="far")["shared"] is None
