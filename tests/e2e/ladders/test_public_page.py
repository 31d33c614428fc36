"""What `serve` shows of a ladder."""
import time

from ladders import AMPLE_TIME
from serving import Server


def play_two_versions(sensei, games):
    ladder = ("ladder", "royale", "--name", "cup", *AMPLE_TIME)
    sensei(*ladder, "idle", "rush", "mine=idle", "--games", games)
    sensei(*ladder, "mine=rush", "--games", 6)
    sensei(*ladder, "--retire", "mine@1")


def test_retired_versions_are_in_the_history_and_listed_on_request(sensei):
    play_two_versions(sensei, games=70)
    with Server(sensei) as server:
        page = server.json("/tournaments/cup")
        assert [row["retired"] for row in page["standings"]] == [False] * 3
        assert page["ladder"]["retired_versions"] == 1
        assert len(page["ladder"]["latest_games"]) == 10

        rows = server.json("/tournaments/cup", retired="yes")["standings"]
        ratings = {row["version"]: row["rating"] for row in rows if row["bot"] == "mine"}
        lines = {line["bot"]: line["entries"] for line in server.json("/tournaments/cup/history")}
        assert sorted(lines) == ["idle", "mine", "rush"]
        first, second = lines["mine"]
        assert [first[:2], second[:2]] == [[1, round(ratings[1], 2)], [2, round(ratings[2], 2)]]
        assert first[2] <= first[3] <= time.time() and second[3] is None


def test_the_list_of_games_has_each_once_and_the_newest_first(sensei):
    play_two_versions(sensei, games=12)
    with Server(sensei) as server:
        ids, query = [], "tournament=cup&limit=5"
        while query:
            page = server.json(f"/games?{query}")
            ids += [game["id"] for game in page["games"]]
            query = page["next"]
    assert [(id,) for id in ids] == sensei.sql(
        "SELECT id FROM game ORDER BY seed_index DESC, id DESC")


def test_only_a_ladder_has_a_history(sensei):
    sensei("run", "royale", "idle", "rush", *AMPLE_TIME, "--seeds", 1, "--name", "plain")
    with Server(sensei) as server:
        assert "not a ladder" in server.json("/tournaments/plain/history", expect=404)["error"]
        server.get("/api/tournaments/none/history", expect=404)
        server.get("/tournaments/plain/history", expect=404)
