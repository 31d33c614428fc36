"""Attributes: from the rules and the logs to columns, filters and weak spots."""
import csv
import gzip
import io
import json
import re
import shlex
import zlib

import pytest

from harness import Sensei, wait_until
from make_released_database import DATABASES
from refereeing import add_sums, adder
from serving import AMPLE_TIME, Server


def reporter(sensei, name, log, game="tetris"):
    """A plugin that runs the C statements `log` in each `turn`, and passes."""
    reply = {"tetris": "DOWN", "royale": r"WAIT\nTRAIN"}[game]
    (sensei.folder / f"{name}.c").write_text(f"""\
#include <sensei/bot.h>
#include <stdio.h>
static uint64_t dice;
static void *begin(const struct sensei_start *start) {{ dice = start->dice_seed; return NULL; }}
static size_t play(void *state, const char *in, size_t length, char *out, size_t room) {{
    static int turn = -1;
    turn++;
    {log}
    return snprintf(out, room, "{reply}");
}}
SENSEI_BOT = {{SENSEI_BOT_HEAD, "{game}", NULL, begin, play, NULL}};
""")
    return f"./{name}.c"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    sensei = Sensei(tmp_path_factory.mktemp("league"))
    log = r"""if (turn == 0) puts("[TDATA] start_hp = 1\n[PDATA] gold = 1\n[TDATA] same = <b>x\n"
                                  "[TDATA] author = NAME\n[PDATA] NAME_only = 7");"""
    ann, bob = (reporter(sensei, name, log.replace("NAME", name), "royale")
                for name in ("ann", "bob"))
    sensei("run", "royale", ann, bob, "rush", "--name", "cup", "--seeds", 6, "--seed", 1,
           *AMPLE_TIME)
    yield sensei
    sensei.stop_all()


def test_every_form_of_line_is_read_from_a_log_that_is_cut(sensei):
    bot = reporter(sensei, "bot", r"""
        for (int i = 0; i < 1000; i++) printf("%99d\n", i);
        printf("[PDATA+] sum = 0.1\r\n[PDATA][%d] level = %d\n", turn, 2 * turn);
        if (turn == 50) puts("  [TDATA]map=big one \r\n[PDATA] id = 12345678901234567890\n"
            "say [PDATA] no = 1\n[PDATA] empty =\n[PDATA+] text = a\n[PDATA] odd = a\033b");
        if (turn > 50) printf("[PDATA] key%d = 1\n[PDATA] other%d = 1\n", turn, turn);
        if (turn == 69) printf("[PDATA] key51 = last");""")
    sensei("run", "tetris", bot, "--seeds", 1, "--set", "ticks=70", *AMPLE_TIME)
    assert "big one" not in sensei("trace", 1, "--log", 0).stdout
    [game] = sensei.json("games")
    assert game["attributes"] == {"map": "big one"}
    own = game["players"][0]["attributes"]
    assert {name: own[name] for name in ("sum", "level", "level[3]", "id", "odd", "key51")} == {
        "sum": 7, "level": 138, "level[3]": 6, "id": "12345678901234567890", "odd": r"a\x1bb",
        "key51": "last"}
    assert len(own) == 31 + 16 and not {"no", "empty", "text", "level[16]", "key69"} & set(own)
    assert len(sensei.json("games", "--where", "sum=7", "--where", "map = 'big one'",
                           "--where", "level[3] >= 6")) == 1


def test_a_bot_changes_neither_the_games_attributes_nor_a_rivals(league):
    for game in league.json("games", "--bot", "ann", "--opponent", "bob"):
        first, second = (player["bot"] for player in game["players"])
        start = league("trace", game["id"]).stdout.splitlines()[1]
        lines = [line.split() for line in json.loads(start)["input"][0].splitlines()]
        assert game["attributes"].pop("gold") > 4800
        assert game["attributes"] == {"start_hp": int(lines[-1][-1]), "sites": int(lines[0][0]),
                                      "same": "<b>x", "author": first}
        assert [player["attributes"] for player in game["players"]] == [
            {f"{first}_only": 7}, {f"{second}_only": 7, "author": second}]
    league("merge", "sensei.db", "--db", "merged.db")
    assert league.json("games", "--db", "merged.db") == league.json("games")
    assert league.sql("SELECT DISTINCT bot, value, printed_by = seat FROM attributes"
                      " WHERE name = 'ann_only'") == [("ann", 7, 1)]


def test_the_terminal_and_the_pages_filter_alike(league):
    games = league.json("games")
    middle = sorted(game["attributes"]["start_hp"] for game in games)[len(games) // 2]
    low = [game for game in games if game["attributes"]["start_hp"] < middle]
    where = f"start_hp < {middle}"
    assert low and {game["id"] for game in league.json("games", "--where", where)} == {
        game["id"] for game in low}
    assert f"{len(low)} of 36 games match" in league("games", "--where", where).stdout
    assert f"Only the {len(low)} games where {where}." in league("standings", "--where",
                                                                 where).stdout
    standings = league.json("standings", "--where", where)
    assert {row.pop("games_covered") for row in standings} == {len(low)}
    assert standings[0]["wins"] == len(low) * 2 // 3 and standings[0]["low"] is not None
    with Server(league) as server:
        page = server.json("/tournaments/cup", where=where)
        assert page["standings"] == standings and page["filter"]["games"] == len(low)
        html = server.page("/tournaments/cup", where=where)
        assert f"{len(low)} of 36 games" in html.text
        link = next(link for link in html.links if "bot=rush" in link)
        assert len(server.json(link)["games"]) == standings[0]["games"]

        filters = {"bot": "ann", "opponent": "rush", "result": "loss", "status": "ok",
                   "sort": "lowest", "where": where}
        flags = [word for name, value in filters.items() for word in (f"--{name}", value)]
        assert league.json("games", *flags) == server.json("/games", **filters)["games"] != []
        text = server.get("/games.csv", tournament="cup", where="bob_only = 7").body.decode()
        assert {(row["bot"] == "bob", row["matched"], row["attributes.bob_only"])
                for row in rows_of(text)} == {(True, "true", "7"), (False, "false", "")}
        mixed = rows_of(server.get("/games.csv", where=where).body.decode())
        assert len(mixed) == 2 * len(low) and "start_hp" in json.loads(mixed[0]["attributes"])
        first = server.json("/games?where=sites%3D24&where=&where=same%3D+<b>x&limit=20")
        assert len(server.json(f"/games?{first['next']}")["games"]) == 16
        for path in ("/games", "/games/1"):
            page = server.page(path)
            assert "start_hp" in page.text and "<b>x" in page.text and "b" not in page.tags
        for path in ("/games", "/tournaments/cup"):
            page = server.page(path, where="strat_hp > 1", expect=400)
            assert "did you mean 'start_hp'" in page.text and "form" in page.tags


@pytest.mark.parametrize("condition, message", [
    ("starthp < 5", "did you mean 'start_hp'?"), ("start_hp", "NAME OP VALUE"),
    ("start_hp => 5", "NAME OP VALUE"), ("start_hp <", "NAME OP VALUE"), ("= 5", "NAME OP VALUE"),
    ("start_hp > 5 and gold > 5", "always a number")])
def test_a_bad_condition_is_refused(league, condition, message):
    for command in ("games", "standings"):
        assert message in league.refusal(command, "--where", condition)


def test_a_filter_that_no_game_fits_gives_empty_standings(league):
    rows = league.json("standings", "--where", "start_hp > 100")
    assert [(row["games"], row["rank"]) for row in rows] == [(0, None)] * 3
    assert league.json("games", "--where", "same = other") == []


def test_a_weakness_is_named_and_its_games_are_listed(sensei):
    log = r"""if (turn == 0) printf("[TDATA] kind = %%s\n", dice %% 3 ? "easy" : "hard");
        if (%d && dice %% 3 == 0) return 0;"""
    options = ("--seeds", 60, "--seed", 1, "--set", "ticks=3", *AMPLE_TIME)
    bots = [reporter(sensei, name, log % (name == "new")) for name in ("new", "old")]
    text = sensei("compare", "tetris", *bots, "--name", "test", *options).stdout
    assert "new@1 does worst where kind = hard" in text and "A bot printed this" in text
    [spot] = sensei.json("resume", "test")["weak_spots"]
    assert spot["mean"] < spot["mean_elsewhere"] == 0
    command = shlex.split(re.search("To list them: sensei (.*)", text)[1])
    assert len(sensei.json(*command)) == spot["games"]
    with Server(sensei) as server:
        assert server.json("/bots/old")["weak_spots"] == []
        for path in ("/bots/new", "/tournaments/test", "/compare?a=new&b=old"):
            page = server.page(path)
            assert "does worst where kind = hard" in page.text
            [link] = [link for link in page.links if "where=" in link]
            assert len(server.json(link)["games"]) == spot["games"]


def test_a_private_bots_attributes_reach_no_page_and_no_referee(sensei):
    add_sums(sensei, "--log {LOG}")
    bots = [adder(sensei, name, 1, f'print("[TDATA] {name}_key = {name}_value", file=sys.stderr)')
            for name in ("secret", "open")]
    run = ("run", "sums", "--name", "cup", "--set", "first-turn-ms=60000", *AMPLE_TIME)
    sensei(*run, *bots, "--seeds", 1)
    sensei("backup", "before.db")
    sensei.sql("UPDATE version SET recipe = json_set(recipe, '$.private', json('true'))"
               " WHERE name = 'secret'")
    sensei(*run, "secret@1", "open@1", "--seeds", 2)
    [(log,)] = sensei.sql("SELECT log FROM transcript WHERE game_id = 4")
    assert b"secret" not in zlib.decompress(log) and b"open_key" in zlib.decompress(log)
    sensei("merge", "sensei.db", "--db", "before.db")
    sensei.env["SENSEI_DB"] = "before.db"
    assert len(sensei.json("games", "--where", "secret_key = secret_value")) == 4
    with Server(sensei) as server:
        for path in ("/games", "/games/1", "/api/games/1", "/api/games/4", "/games.json",
                     "/games.csv", "/games.csv?tournament=cup", "/tournaments/cup"):
            body = server.get(path).body
            assert b"open_key" in body and b"secret_" not in body
        refusal = server.json("/games", where="secret_key = secret_value", expect=400)["error"]
        assert refusal.endswith("(choices: turns, open_key)")


def test_a_live_bots_attributes_are_stored(sensei, host):
    event = host("--tick-ms", 5, "--bot", reporter(sensei, "bot", 'puts("[PDATA+] turns = 1");'))
    event.act("start-round", ticks=100000)
    wait_until(lambda: event.controls()["roster"][0]["score"])
    event.act("stop-round")
    game = sensei.json("games")[-1]
    lines = sensei("trace", game["id"], "--log", 0).stdout.count("[PDATA+]")
    assert game["players"][0]["attributes"] == {"turns": lines} and lines > 0
    assert "played live" in sensei.refusal("standings", "--where", "turns > 1")


def test_the_releases_games_get_their_attributes(sensei):
    sensei.db.write_bytes(gzip.decompress(min(DATABASES.glob("*.db.gz")).read_bytes()))
    sensei("tournaments")
    [(name, options)] = sensei.sql("SELECT name, options FROM tournament WHERE game = 'royale'"
                                   " LIMIT 1")
    old = sensei.json("games", name)[-1]
    sensei("run", "royale", "idle", "rush", "--seed-list", old["seed"], "--db", "new.db",
           "--set", f"league={json.loads(options)['league']}", *AMPLE_TIME)
    assert old["attributes"] == sensei.json("games", "--db", "new.db")[0]["attributes"] != {}
