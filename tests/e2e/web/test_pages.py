"""What the pages and the API say, against the command line and the stored rows."""
import csv
import io
import itertools
import json
import shlex
import statistics
from urllib.parse import quote

import pytest

from harness import plugin, results_of
from serving import AMPLE_TIME, SHORT, Page, Server

HOSTILE_BOT = "<i>b&\"'{{x}}/%41?#é+"
HOSTILE_TOURNAMENT = "=<i>a/b?c#%2F \"é'&+"


def play_league(sensei, name="league"):
    sensei("run", "tetris", "greedy", "random", "sloppy=greedy:height=-1",
           f"{HOSTILE_BOT}={plugin('segfault')}:turn=7", "--name", name, "--seeds", 6, "--seed", 1,
           *SHORT)


def play_duels(sensei, *more):
    sensei("run", "royale", "rush", "idle", "twin=idle", "--seeds", 3, "--seed", 2, *AMPLE_TIME,
           *more)


def test_the_leaderboard_is_the_standings_and_leads_to_a_fault(sensei):
    play_league(sensei)
    sensei("compare", "tetris", "greedy", "random", "--seeds", 2, "--margin", 1, "--cap", 9, *SHORT)
    with Server(sensei) as server:
        board = server.json("/")
        assert board == server.json("/tournaments/league")
        assert board["standings"] == sensei.json("standings", "league")
        page = server.page("/")
        best = board["standings"][0]
        assert f"{best['bot']}@1" in page.text and f"{round(best['rating']):,}" in page.text
        faults = server.page(next(link for link in page.links if "status=fault" in link))
        replays = {link for link in faults.links if link.startswith("/games/")}
        assert len(replays) == 6 and all(link.endswith("?turn=7") for link in replays)


def test_the_standings_mark_what_weakens_them(sensei):
    play_duels(sensei, "other=rush", "--trusted")
    with Server(sensei) as server:
        text = server.page("/").text
        assert all(mark in text for mark in ("Unconfined: 36", "Prior-bound", "cannot tell"))
        assert "Group" not in text
        sensei.sql("DELETE FROM pairing WHERE (first_id <= 2) <> (second_id <= 2)")
        sensei.sql("UPDATE tournament SET analysed = 0")
        assert "Group 2" in server.page("/").text


def test_penalties_and_measures_have_their_games_own_names(sensei):
    sensei("run", "tetris", "random", "--name", "solo", "--seeds", 1, "--set", "ticks=900")
    play_duels(sensei)
    with Server(sensei) as server:
        for path in ("/tournaments/solo", "/games", "/bots/random", "/games/1"):
            text = server.page(path).text
            assert "Points lost" in text and "Overflows" in text and "Lines1" not in text, path
        assert "4-line clears" in server.page("/games/1").text
        assert "Gold mined" in server.page("/").text
        assert server.json("/games/1/outline")["labels"]["late"] == "Late ticks"


def test_a_game_leads_to_the_version_that_played_it(sensei):
    for parameters in ("holes=2", "holes=3"):
        sensei("run", "tetris", f"mine=greedy:{parameters}", "--seeds", 1, *SHORT)
    with Server(sensei) as server:
        [link] = [link for link in server.page("/games/1").links if link.startswith("/bots/")]
        assert server.json(link)["parameters"] == "holes=2"


def test_every_link_works_and_names_stay_text(sensei):
    play_league(sensei, HOSTILE_TOURNAMENT)
    play_duels(sensei, "--format", "knockout")
    sensei("compare", "royale", "rush", "idle", "--seeds", 2, *AMPLE_TIME)
    with Server(sensei) as server:
        seen, waiting = {"/"}, ["/"]
        while waiting:
            response = server.get(waiting.pop())
            if not response.headers["Content-Type"].startswith("text/html"):
                continue
            page = Page(response.body.decode())
            assert "i" not in page.tags and not {"null", "nan", "inf"} & set(page.text.split())
            # One seed's pages are as good as another's.
            links = {link.split("#")[0] for link in page.links
                     if link.startswith("/") and "seed=" not in link}
            waiting += links - seen
            seen |= links
        assert any(link.startswith("/compare") for link in seen)
        assert HOSTILE_BOT in server.page(f"/tournaments/{quote(HOSTILE_TOURNAMENT, '')}").text
        assert server.json(f"/bots/{quote(HOSTILE_BOT, '')}")["tournament"] == HOSTILE_TOURNAMENT


@pytest.mark.parametrize("command", [
    ("run", "tetris", "greedy:holes=2", "it's=random", "--seeds", 2, "--set", "size=9", *SHORT),
    ("run", "tetris", "greedy", "random", "--format", "knockout", "--seeds", 2, *SHORT),
    ("run", "royale", "rush", "idle", "--seed-list", "-7,8", *AMPLE_TIME),
    ("run", "royale", "./p.py:b=3", "idle", "--sweep", "a=0,1", "--seeds", 1, *AMPLE_TIME),
    ("compare", "tetris", "greedy", "random", "--bounds", "-5,5", "--cap", 50, "--seeds", 4,
     *SHORT),
])
def test_the_command_on_the_page_plays_the_same_games(sensei, command):
    (sensei.folder / "p.py").write_text("while True: print('WAIT\\nTRAIN')")
    sensei(*command, "--name", "first")
    with Server(sensei) as server:
        first = server.json("/tournaments/first")
        sensei(*shlex.split(first["command"])[1:], "--name", "again")
        assert server.json("/tournaments/again")["command"] == first["command"]
    assert results_of(sensei.json("games", "again")) == results_of(sensei.json("games", "first"))


def expected_games(sensei, tournament=None, bot=None, opponent=None, result=None, status=None,
                   seed=None, sort="newest"):
    order = "r.score" if sort in ("lowest", "highest") else "r.tournament_id, r.round, r.seed_index"
    rows = sensei.sql(f"""
        SELECT DISTINCT {order}, g.id FROM game g JOIN tournament t ON t.id = g.tournament_id
        JOIN result r ON r.game_id = g.id JOIN version v ON v.id = r.version_id
        LEFT JOIN result o ON o.game_id = g.id AND o.seat <> r.seat
        LEFT JOIN version ov ON ov.id = o.version_id
        WHERE t.name = coalesce(?1, t.name) AND v.name = coalesce(?2, v.name)
        AND (?3 IS NULL OR ov.name = ?3) AND (?4 IS NULL OR r.outcome = ?4)
        AND (?5 IS NULL OR r.status = ?5 OR ?5 = 'fault' AND r.status <> 'ok')
        AND g.seed = coalesce(?6, g.seed)""", tournament, bot, opponent, result, status, seed)
    return [row[-1] for row in sorted(rows, reverse=sort in ("newest", "highest"))]


def test_games_filter_sort_and_page_as_plain_sql_does(sensei):
    play_league(sensei)
    play_duels(sensei, "--name", "duels")
    sensei("run", "tetris", "greedy:holes=3", "greedy", "random", "--format", "knockout",
           "--seeds", 3, *SHORT)
    seeds = [sensei.json("games", name)[0]["seed"] for name in ("league", "duels")]
    filters = [{}, {"tournament": "duels"}, {"bot": "greedy"}, {"opponent": "idle"},
               {"bot": "idle", "opponent": "rush", "result": "loss"}, {"result": "draw"},
               {"result": "win"}, {"status": "ok", "tournament": "league"}, {"status": "fault"},
               {"status": "crashed", "seed": seeds[0]}, {"seed": seeds[1]}]
    with Server(sensei) as server:
        for given, sort in itertools.product(filters, ("newest", "oldest", "lowest", "highest")):
            page = server.json("/games", limit=7, sort=sort, **given)
            listed = page["games"]
            while page["next"]:
                page = server.json(f"/games?{page['next']}")
                assert 0 < len(page["games"]) <= 7
                listed += page["games"]
            expected = expected_games(sensei, sort=sort, **given)
            assert expected and [game["id"] for game in listed] == expected, (given, sort)
        assert "No game matches" in server.page("/games", bot="rush", seed=1).text


def test_a_form_forgives_case_and_spaces_and_outlasts_a_mistake(sensei):
    sensei("run", "tetris", "greedy", "twin=random", "Twin=random", "--name", "Cup", "--seeds", 1,
           *SHORT)
    with Server(sensei) as server:
        def bots(**filters):
            return [game["players"][0]["bot"] for game in server.json("/games", **filters)["games"]]

        for typed in ("Greedy", "greedy ", " GREEDY@1\t"):
            assert bots(bot=typed, tournament=" cup ", opponent=" ") == ["greedy"]
            assert server.json("/compare", a=typed, b="twin")["a"]["bot"] == "greedy"
        assert bots(bot="twin") == ["twin"] and bots(bot="Twin ") == ["Twin"]
        for path, status, fields in (("/games", 404, {"bot": "TWIN", "tournament": "Cup"}),
                                     ("/games", 400, {"seed": "x", "bot": "greedy"}),
                                     ("/compare", 404, {"a": "gredy", "b": "twin"})):
            body = server.get(path, expect=status, **fields).body.decode()
            assert all(f'name="{name}" value="{value}"' in body for name, value in fields.items())
            assert 'role="alert"' in body and "No game matches" not in body


def test_downloads_hold_every_game(sensei):
    sensei("run", "tetris", "random", "--name", "=1+1", "--seeds", 520, "--set", "ticks=1")
    play_duels(sensei)
    with Server(sensei) as server:
        games = json.loads(server.get("/games.json", sort="oldest").body)
        assert [game["id"] for game in games] == expected_games(sensei, sort="oldest")

        response = server.get("/games.csv", tournament="=1+1")
        assert response.headers["Content-Disposition"] == 'attachment; filename="games.csv"'
        lines = list(csv.DictReader(io.StringIO(response.body.decode())))
        assert len(lines) == 520
        assert (lines[0]["tournament"], lines[0]["penalties.overflows"]) == ("'=1+1", "0")

        lines = list(csv.DictReader(io.StringIO(server.get("/games.csv").body.decode())))
        assert len(lines) == 520 + 2 * 18
        assert "warnings" in json.loads(lines[0]["penalties"])
        assert "overflows" in json.loads(lines[-1]["penalties"])

        heading, = server.get("/games.csv", seed="424242").body.decode().splitlines()
        assert {"id", "bot", "score"} <= set(heading.split(",")) <= set(lines[0])


def scores_by_seed(sensei, tournament, bot):
    return dict(sensei.sql("SELECT seed, score FROM results WHERE tournament = ? AND bot = ?",
                           tournament, bot))


def test_a_bot_has_its_versions_extremes_and_opponents(sensei):
    play_league(sensei)
    play_duels(sensei)
    sensei("run", "tetris", "sloppy=greedy:height=-2", "--name", "later", "--seeds", 2, *SHORT)
    with Server(sensei) as server:
        assert server.json("/bots/sloppy")["version"] == 2
        bot = server.json("/bots/sloppy", tournament="league")
        scores = sorted(scores_by_seed(sensei, "league", "sloppy").values())
        assert [game["players"][0]["score"] for game in bot["worst"]] == scores[:5]
        assert [game["players"][0]["score"] for game in bot["best"]] == scores[:0:-1]
        assert [row["latest"]["tournament"] for row in bot["versions"]] == ["later", "league"]
        assert bot["versions"][1]["latest"]["rating"] == pytest.approx(statistics.mean(scores))
        assert len(bot["thinking"]) == 6 and len(bot["opponents"]) == 3
        assert "segmentation fault" in server.page(f"/bots/{quote(HOSTILE_BOT, '')}").text

        met = {row["bot"]: (row["wins"], row["draws"], row["losses"])
               for row in server.json("/bots/idle")["opponents"]}
        assert met == {"rush": (0, 0, 6), "twin": (0, 6, 0)}
        sensei("withdraw", "royale-1", "twin")
        assert "Withdrawn from royale-1" in server.page("/bots/twin", tournament="royale-1").text


def test_two_versions_are_compared_on_the_seeds_they_share(sensei):
    play_league(sensei)
    ours = scores_by_seed(sensei, "league", "greedy")
    sensei("run", "tetris", "master=random", "--name", "master", "--seed", 1, "--seeds", 4, *SHORT)
    sensei("run", "tetris", "listed=random", "--name", "listed", *SHORT,
           "--seed-list", ",".join(["5", *sorted(ours)[:3]]))
    sensei("run", "tetris", "longer=random", "--seed", 1, "--seeds", 2, "--set", "ticks=61")
    sensei("run", "tetris", "elsewhere=random", "--seed", 9, "--seeds", 2, *SHORT)
    with Server(sensei) as server:
        for tournament, rival, count in (("league", "sloppy", 6), ("master", "master", 4),
                                         ("listed", "listed", 3)):
            theirs = scores_by_seed(sensei, tournament, rival)
            leads = {seed: ours[seed] - theirs[seed] for seed in ours.keys() & theirs.keys()}
            shared = server.json("/compare", a="greedy", b=f"{rival}@1")["shared"]
            assert shared["seeds"] == count
            assert shared["difference"] == pytest.approx(statistics.mean(leads.values()))
            assert {row["seed"]: row["difference"] for row in shared["by_seed"]} == leads
            assert shared["worst"][0]["difference"] == min(leads.values())
            seed = shared["best"][0]["seed"]
            assert f"on seed {seed}" in server.page("/compare", a="greedy", b=rival, seed=seed).text
            swapped = server.json("/compare", a=rival, b="greedy")["shared"]
            assert swapped["difference"] == pytest.approx(-shared["difference"])
        for stranger in ("longer", "elsewhere"):
            assert "share no games" in server.page("/compare", a="greedy", b=stranger).text


def test_two_versions_are_shown_in_one_tournament_and_the_page_says_so(sensei):
    sensei("run", "tetris", "greedy", "random", "--name", "few", "--seeds", 1, "--set", "ticks=9")
    with Server(sensei) as server:
        assert "In few · ticks 9" in server.page("/compare", a="greedy", b="random").text
        sensei("run", "tetris", "greedy", "random", "--name", "most", "--seeds", 2,
               "--set", "ticks=5")
        text = server.page("/compare", a="greedy", b="random").text
        assert "Only their games in most (they share others) · ticks 5" in text
        assert "most Shown" in text and "few Shown" not in text
        assert "sensei compare tetris greedy@1 random@1 --set ticks=5" in text


def test_a_comparison_leads_to_its_worst_seed(sensei):
    solo = sensei.json("compare", "tetris", "random", "greedy", "--name", "solo", "--seeds", 3,
                       "--margin", 1, "--cap", 500, *SHORT)["worst"][0]
    duel = sensei.json("compare", "royale", "idle", "rush", "--name", "duel", "--seeds", 2,
                       *AMPLE_TIME)["worst"][0]
    with Server(sensei) as server:
        link = next(link for link in server.page("/tournaments/solo").links if "seed=" in link)
        assert f"Side by side on seed {solo['seed']}" in server.page(link.split("#")[0]).text
        assert f"/games/{duel['game']}" in server.page("/tournaments/duel").links


def test_a_comparison_leaves_out_the_games_after_a_gap(sensei):
    sensei("compare", "tetris", "greedy", f"{plugin('segfault')}:turn=7", "--seeds", 5,
           "--margin", 1, "--cap", 5000, *SHORT)
    for table in ("game", "result"):
        sensei.sql(f"UPDATE {table} SET seed_index = 9 WHERE seed_index = 3")
    with Server(sensei) as server:
        report = server.json("/")["comparison"]
    for side in (report["candidate"], report["baseline"]):
        [counted] = sensei.sql(
            "SELECT count(*), avg(score), total(status <> 'ok'), avg(think_mean_us),"
            " max(think_worst_us) FROM result WHERE version_id = ? AND seed_index < 3",
            side["version_id"])
        keys = ("games", "mean_score", "faults", "think_mean_us", "think_worst_us")
        assert [side[key] for key in keys] == pytest.approx(counted, abs=0.011)


def test_a_solo_round_lists_its_best_first(sensei):
    sensei("run", "tetris", "random", "greedy", "--format", "knockout", "--seeds", 1, *SHORT)
    with Server(sensei) as server:
        assert "Round 1 greedy@1" in server.page("/").text


def test_duellists_are_compared_on_their_games_and_by_their_test(sensei):
    play_duels(sensei)
    with Server(sensei) as server:
        page = server.json("/compare", a="idle", b="rush")
        assert page["comparison"] is None
        assert [page["shared"][key] for key in ("seeds", "won", "tied", "lost")] == [3, 0, 0, 3]
        assert page["shared"]["difference"] < 0 and page["shared"]["unit"] == "Elo"

        report = sensei.json("compare", "royale", "rush", "idle", "--margin", 300, *AMPLE_TIME)
        assert server.json("/compare", a="idle", b="rush")["comparison"] == report
        assert f"rush@1 {report['finding']}" in server.page("/compare", a="idle", b="rush").text


def test_an_export_is_complete_and_leads_nowhere_else(sensei):
    play_league(sensei, HOSTILE_TOURNAMENT)
    assert "with 5 replays" in sensei("export", "out/site", "--replays", 5).stdout
    site = sensei.folder / "out" / "site"
    assert len(list(site.glob("game-*.html"))) == 5
    for file in site.glob("*.html"):
        page = Page(file.read_text())
        assert "i" not in page.tags and str(sensei.folder) not in file.read_text()
        for link in page.links:
            assert link[0] in "#?" or (link[0] != "/" and (site / link).is_file()), link
    index = Page((site / "index.html").read_text())
    best = sensei.sql("SELECT game_id FROM results WHERE bot = ? ORDER BY score DESC, game_id DESC",
                      sensei.json("standings")[0]["bot"])
    replays = [link for link in index.links if link.startswith("game-")]
    assert replays[::4] == [f"game-{game}.html" for game, in best[:2]]

    assert "not empty" in sensei.refusal("export", "out/site", status=1)
    assert "no tournament" in sensei.refusal("export", "other", "nameless", status=1)
    assert not (sensei.folder / "other").exists()
    assert "with 24 replays" in sensei("export", "all", "--replays", 1000).stdout
