"""Tournaments of a referee's game with other numbers of seats than two."""
import csv
import io
from collections import Counter

from refereeing import add_sums, adder
from serving import Server

CUP = ("--name", "cup", "--seed", 5, "--set", "turn-ms=60000", "--set", "first-turn-ms=60000")


def adders(sensei, *names):
    """Each gains more than the one before."""
    return [adder(sensei, name, gain) for gain, name in enumerate(names, 1)]


def seatings(sensei):
    return Counter((player["bot"], player["seat"])
                   for game in sensei.json("games", "cup") for player in game["players"])


def test_three_bots_get_three_seats_and_ranks_alone_decide(sensei):
    add_sums(sensei, "--json", "--turns 1", seats="2-4")
    out = sensei("run", "sums", *adders(sensei, "low", "mid", "top"), *CUP, "--seeds", 2).stdout
    assert "Mean place" in out and "Each game has 3 seats" in out
    assert seatings(sensei) == {(bot, seat): 2
                                for bot in ("low", "mid", "top") for seat in range(3)}
    ranks = {("top", 1, "win"), ("mid", 2, "loss"), ("low", 3, "loss")}
    assert set(sensei.sql("SELECT bot, rank, outcome FROM results")) == ranks
    assert [(row["bot"], row["mean_place"], row["wins"]) for row in sensei.json("standings")] == [
        ("top", 1, 6), ("mid", 2, 0), ("low", 3, 0)]
    with Server(sensei) as server:
        lines = list(csv.DictReader(io.StringIO(
            server.get("/games.csv", bot="mid", opponent="top", sort="first").body.decode())))
        assert len(lines) == 18
        assert {(line["bot"], int(line["rank"]), line["outcome"]) for line in lines} == ranks
        assert all((line["matched"] == "true") == (line["bot"] == "mid") for line in lines)
        assert "--set seats=3" in server.json("/tournaments/cup")["command"]
        assert "Mean place2.00 of 3" in server.page("/bots/mid").text
        assert server.page("/games", bot="mid").text.count("Place 2 of 3") == 6


def test_bots_join_and_leave(sensei):
    add_sums(sensei, "--turns 1", seats=3)
    *first, last = adders(sensei, "a", "b", "c", "d")
    sensei("run", "sums", *first, *CUP, "--seeds", 1)
    sensei("run", "sums", last, *CUP)
    assert seatings(sensei) == {(bot, seat): 3 for bot in "abcd" for seat in range(3)}
    sensei("withdraw", "cup", "d")
    sensei("run", "sums", *CUP, "--seeds", 2)
    assert sensei.stored_games() == 12 + 3
    assert [(row["bot"], row["games"]) for row in sensei.json("standings")] == [
        ("c", 12), ("b", 12), ("a", 12)]


def test_shards_that_name_the_bots_in_other_orders_merge_into_a_whole(sensei):
    for db in ("sensei.db", "other.db"):
        add_sums(sensei, "--turns 1", seats=3, more=["--db", db])
    bots = adders(sensei, "a", "b", "c")
    sensei("run", "sums", *bots, *CUP, "--seeds", 2, "--shard", "1/2")
    sensei("run", "sums", *bots[::-1], *CUP, "--seeds", 2, "--shard", "2/2", "--db", "other.db")
    sensei("merge", "other.db")
    assert sensei.sql("SELECT games, finished FROM tournament") == [(6, 1)]
    assert [row["mean_place"] for row in sensei.json("standings")] == [1, 2, 3]


def test_two_bots_share_eight_seats(sensei):
    add_sums(sensei, "--turns 1", seats="2-8")
    bots = adders(sensei, "a", "b")
    refusal = sensei.refusal("run", "sums", *bots, "--set", "seats=8", "--format", "knockout")
    assert "a game for eight, has no format 'knockout'" in refusal and "gauntlet" in refusal
    sensei("run", "sums", *bots, *CUP, "--seeds", 1, "--set", "seats=8")
    assert seatings(sensei) == {(bot, seat): 1 for bot in "ab" for seat in range(8)}
    assert [row["mean_place"] for row in sensei.json("standings")] == [2.5, 6.5]


def test_a_solo_game_with_lower_scores_better_and_no_seed(sensei):
    add_sums(sensei, "--turns 1", seats=1, seeded=False, more=["--lower-is-better"])
    out = sensei("run", "sums", *adders(sensei, "low", "top"), *CUP, "--seeds", 2).stdout
    assert "Lower scores are better" in out and "not paired" in out
    assert [(row["bot"], row["rating"], row["paired"]) for row in sensei.json("standings")] == [
        ("low", 1, False), ("top", 2, False)]
    with Server(sensei) as server:
        assert "Not paired" in server.page("/").text
        links = server.page("/bots/low").links
        sorts = [link.split("sort=")[1] for link in links if "sort=" in link]
        assert sorts == ["highest", "lowest"]  # the worst games come first
