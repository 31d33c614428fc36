import contextlib
import csv
import io
import json
import os
import pty
import shutil
import statistics

import pytest

from harness import bundled, results_of, wait_until
from serving import AMPLE_TIME

SHORT = ("--set", "ticks=60")


def splitmix64(state, count):
    for _ in range(count):
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield str(z ^ z >> 31)


def seeds_of(games, bot):
    return [game["seed"] for game in games if game["players"][0]["bot"] == bot]


def scores_of(games, bot):
    return [p["score"] for game in games for p in game["players"] if p["bot"] == bot]


def test_all_bots_play_the_same_hundred_seeds_from_the_master(sensei):
    out = sensei("run", "tetris", "greedy", "random", "--seed", 7, "--set", "ticks=5").stdout
    assert out.startswith("tetris-1:")
    games = sensei.json("games")
    assert seeds_of(games, "greedy") == seeds_of(games, "random") == list(splitmix64(7, 100))


def test_standings_are_the_means_of_the_games_with_students_interval(sensei):
    sensei("run", "tetris", "random", "greedy", "--seeds", 10, "--set", "levels=all-figures",
           "--set", "ticks=200", "--seed", 1)
    games, rows = sensei.json("games"), sensei.json("standings")
    assert [(row["rank"], row["bot"], row["version"], row["games"]) for row in rows] == [
        (1, "greedy", 1, 10), (2, "random", 1, 10)]
    for row in rows:
        scores = scores_of(games, row["bot"])
        mean, half = statistics.mean(scores), 2.2621571628 * statistics.stdev(scores) / 10**0.5
        assert [row["low"], row["rating"], row["high"]] == pytest.approx(
            [mean - half, mean, mean + half])
        assert row["scores"]["median"] == statistics.median(scores)
    overflows = [game["players"][0]["penalties"]["overflows"] for game in games]
    assert sum(row["penalties"]["overflows"] for row in rows) == sum(overflows) > 0


def test_a_game_records_all_that_is_promised(sensei):
    sensei("run", "tetris", "greedy", "--seed-list", 7, "--set", "ticks=200")
    [game] = sensei.json("games")
    [player] = game["players"]
    assert (game["id"], game["seed"], game["confined"], player["status"]) == (1, "7", True, "ok")
    assert list(player["penalties"]) == ["late", "overflows", "resets", "points"]
    assert list(player["measures"]) == ["level", "lines1", "lines2", "lines3", "lines4", "pieces"]
    assert player["measures"]["level"] > 1 and player["peak_memory_kb"] > 0
    assert player["think_worst_us"] >= player["think_mean_us"] > 0
    assert sensei.sql("SELECT bot, seed, score FROM results") == [("greedy", "7", player["score"])]
    assert ("level", player["measures"]["level"]) in sensei.sql("SELECT name, value FROM counts")
    assert sensei.sql("SELECT games, mean_score FROM totals") == [(1, player["score"])]


@pytest.mark.parametrize("game, bots, seed", [
    ("tetris", ["random", *SHORT, "--set", "size=9", "--set", "line1=7"], 2**64 - 1),
    ("royale", ["rush", "idle", "--set", "league=2"], -2**63),
])
def test_a_stored_game_gives_a_trace_that_verifies(sensei, game, bots, seed):
    sensei("run", game, *bots, "--seed-list", seed)
    trace = sensei("trace", 1).stdout
    assert sensei("verify", "-", input=trace).stdout.startswith("ok")
    first, *_, last = map(json.loads, trace.splitlines())
    assert first["seed"] == str(seed) and "turn-ms" not in first["options"]
    scores = [player["score"] for player in sensei.json("games")[0]["players"]]
    assert last.get("scores", [last.get("score")]) == scores


def test_trace_input_is_what_the_seat_read(sensei):
    sensei("run", "royale", "rush", "idle", "--seeds", 1, "--jobs", 1)
    lines = map(json.loads, sensei("trace", 1).stdout.splitlines())
    read = "".join(line["input"][1] for line in lines if "input" in line)
    assert sensei("trace", 1, "--input", 1).stdout == read
    second = sensei.json("games")[0]["players"][1]["bot"]
    for seat in (second, f"{second}@1"):
        assert sensei("trace", 1, "--input", seat).stdout == read
    for seat in (2, -1, "nobody", f"{second}@"):
        assert f"or 1 for {second}@1" in sensei.refusal("trace", 1, "--input", seat)
    assert "no game 9" in sensei.refusal("trace", 9, status=1)


def test_the_number_of_jobs_changes_nothing(sensei):
    for jobs in (1, 5):
        sensei("run", "tetris", "greedy", "random", *SHORT, "--seeds", 20, "--seed", 1,
               "--jobs", jobs, "--name", jobs)
    assert results_of(sensei.json("games", 1)) == results_of(sensei.json("games", 5))


def test_running_a_name_again_plays_only_what_is_new(sensei):
    sensei("run", "tetris", "greedy", *SHORT, "--seeds", 3, "--name", "cup")
    first = sensei.json("games")
    assert "played 3 games" in sensei("run", "tetris", "random", "--name", "cup").stderr
    assert "played 4 games" in sensei("run", "tetris", "--name", "cup", "--seeds", 5).stderr
    again = sensei("run", "tetris", "greedy", "--name", "cup", "--seeds", 2).stderr
    assert "keeps the 5 seeds" in again and "nothing new" in again
    games = sensei.json("games")
    assert len(games) == 10 and all(game in games for game in first)
    assert {game["turns"] for game in games} == {60}


def test_a_seed_list_grows_and_holds_each_seed_once(sensei):
    sensei("run", "tetris", "random", *SHORT, "--seed-list", "7, 8,007", "--name", "cup")
    (sensei.folder / "more.txt").write_bytes(b"\xef\xbb\xbf# hard ones\r\n 9 ;8\r\n\r\n'-1\r\n")
    sensei("run", "tetris", "--seed-list", "@more.txt", "--name", "cup")
    assert seeds_of(sensei.json("games"), "random") == ["7", "8", "9", str(2**64 - 1)]
    (sensei.folder / "bad.txt").write_text("1\n1.5E+19\n")
    assert "bad.txt: line 2" in sensei.refusal("run", "tetris", "random", "--seed-list", "@bad.txt")


def test_a_seed_with_thousands_separators_is_not_taken_for_several(sensei):
    run = ("run", "tetris", "random", *SHORT, "--seed-list", "@seeds.csv")
    (sensei.folder / "seeds.csv").write_text('7\n8,"1,234,567"\n')
    assert 'line 2: "1,234,567" may be one seed or several' in sensei.refusal(*run)
    (sensei.folder / "seeds.csv").write_text('"1","234",567,"7,8"\n')
    sensei(*run)
    assert seeds_of(sensei.json("games"), "random") == ["1", "234", "567", "7", "8"]


@pytest.mark.parametrize("content, cause", [
    ("Seed\n7\n'8\n", None),
    ('["7", 8]', None),
    ("'7','8' # two", None),
    ("7\n#N/A,8\n", "line 2: a seed is a whole number of at most 64 bits, not '#N/A'"),
    (",seed\n0,7\n1,8\n", None),
    ("\ufeff\tseed\r\n41\t7\r\n5\t8\r\n", None),
    ('"";"Seed";"note"\n"1";7;"#1; hard"\n# a comment\n"2";8;\n;;\n', None),
    ("seed,,\n7,8,\n", None),
    ("seed,7,8", None),
    ("seed=7\nSeed=8\n", None),
    ("0,7\n1,8\n", "looks like row numbers"),
    ("seed,\n7,0\n8,1\n", "last column looks like row numbers"),
    (",0\n0,7\n1,8\n", "looks like row numbers"),
    ("   seed\n0     7\n1     8\n", "looks like row numbers"),
    (",seed\n0,7\n1,1,234\n", "line 3: the heading has 2 columns, but this row has 3"),
    (";seed\n0;1 234\n", "several numbers in one cell"),
    ("1'234'567", "not '1'234'567'"),
    ("1.84467E+19", "formatted as text"),
])
def test_a_seed_list_from_another_program_is_read_right_or_refused(sensei, content, cause):
    (sensei.folder / "seeds").write_text(content)
    done = sensei("run", "tetris", "random", *SHORT, "--seed-list", "@seeds",
                  status=2 if cause else 0)
    assert cause in done.stderr if cause else seeds_of(sensei.json("games"), "random") == ["7", "8"]


def test_the_csv_of_games_is_a_seed_list(sensei):
    sensei("run", "tetris", "random", "greedy", *SHORT, "--seed-list", "seed=313566287,-1")
    (sensei.folder / "games.csv").write_text(sensei("games", "--csv").stdout)
    sensei("run", "tetris", "random", *SHORT, "--seed-list", "@games.csv")
    assert seeds_of(sensei.json("games"), "random") == ["313566287", str(2**64 - 1)]


def test_the_largest_tournament_starts_at_once(sensei):
    bots = [f"{number}=idle" for number in range(100)]
    run = sensei.start("run", "royale", *bots, "--seeds", 10_000_000, "--shard", "3/7",
                       "--name", "cup", "--seed", 1, "--jobs", 1)
    wait_until(sensei.stored_games)
    assert f"playing {9900 * 1_428_572:,} games" in run.stderr.readline()


def test_standings_look_only_at_the_seeds_that_were_begun(sensei):
    sensei("run", "tetris", "greedy", "random", *SHORT, "--seeds", 3, "--seed", 1)
    sensei.sql("UPDATE tournament SET seeds = 1000000000000, analysed = 0")
    assert "3-0-0" in sensei("standings").stdout
    assert [row["provisional"] for row in sensei.json("standings")] == [True, True]


@pytest.mark.parametrize("arguments, difference", [
    (["tetris", "--set", "ticks=61"], "ticks is 60, not 61"),
    (["tetris", "--set", "levels=easy"], "levels is probability-without-overflow, not easy"),
    (["tetris", "--seed", 2], "master seed is 1, not 2"),
    (["tetris", "--seed-list", 2], "source of seeds"),
    (["tetris", "--format", "knockout"], "format is all, not knockout"),
    (["royale", "idle"], "game is tetris, not royale"),
])
def test_other_rules_are_refused_by_name(sensei, arguments, difference):
    sensei("run", "tetris", "random", *SHORT, "--seeds", 1, "--seed", 1, "--name", "cup")
    assert difference in sensei.refusal("run", *arguments, "--name", "cup")


def test_a_rebuilt_bot_stands_beside_its_old_version(sensei):
    for build in ("random", "greedy"):
        shutil.copy(bundled("tetris", build), sensei.folder / "my.so")
        sensei("run", "tetris", "./my.so", *SHORT, "--seeds", 2, "--seed", 1, "--name", "cup")
    assert [(row["bot"], row["version"]) for row in sensei.json("standings")] == [
        ("my", 2), ("my", 1)]


def test_unnamed_tournaments_are_numbered_and_the_last_played_is_the_default(sensei):
    for bot, name in (("random", ()), ("greedy", ("--name", "tetris-7")), ("x=random", ())):
        sensei("run", "tetris", bot, *SHORT, "--seeds", 1, *name)
    assert [row["name"] for row in sensei.json("tournaments")] == [
        "tetris-8", "tetris-7", "tetris-1"]
    assert sensei.json("standings")[0]["bot"] == "x"
    sensei("resume", "tetris-7")
    assert sensei.json("standings")[0]["bot"] == "greedy"
    assert "did you mean 'tetris-8'" in sensei.refusal("standings", "tetris8", status=1)


def test_shards_add_up_to_the_whole(sensei):
    run = ("run", "royale", "rush", "idle", "--seeds", 7, "--seed", 3, *AMPLE_TIME)
    sensei(*run, "--name", "whole")
    for shard, total in (("2/3", 4), ("1/3", 10), ("3/3", 14)):
        sensei(*run, "--name", "parts", "--shard", shard)
        latest = sensei.json("tournaments")[0]
        assert (latest["games"], latest["finished"]) == (total, total == 14)
    assert results_of(sensei.json("games", "parts")) == results_of(sensei.json("games", "whole"))


def test_a_bot_that_lacks_seeds_is_provisional_and_corrected(sensei):
    sensei("run", "tetris", "greedy", "--seeds", 24, "--name", "cup", "--set", "ticks=100",
           "--set", "levels=all-figures", "--seed", 1)
    sensei("run", "tetris", "twin=greedy", "--name", "cup", "--shard", "1/2")
    ranked, twin = sensei.json("standings")
    assert (twin["rank"], twin["provisional"], twin["games"]) == (None, True, 12)
    assert twin["rating"] == pytest.approx(ranked["rating"]) != twin["scores"]["mean"]
    sensei("resume")
    first, second = sensei.json("standings")
    assert (first["rank"], second["rank"], first["close_to_next"]) == (1, 1, True)


@pytest.mark.parametrize("arguments, message", [
    (["tetirs", "random"], "did you mean 'tetris'"),
    (["tetris", "random", "--set", "tics=5"], "did you mean 'ticks'"),
    (["tetris", "random", "--set", "size=65"], "from 4 to 64, not '65'; the nearest is 64"),
    (["tetris", "random", "--set", "levels=eazy"], "did you mean 'easy'"),
    (["tetris", "random", "--set", "start-level=9", "--set", "levels=hard"], "start-level"),
    (["tetris", "random", "--set", "size"], "OPTION=VALUE"),
    (["tetris", "random", "--seeds", "0"], "--seeds takes a whole number from 1"),
    (["tetris", "random", "--seed", 2**64], "at most 64 bits"),
    (["tetris", "random", "--seed", 1, "--seed-list", 1], "not both"),
    (["tetris", "random", "--job", 1], "did you mean '--jobs'"),
    (["tetris", "random", "--jobs"], "--jobs needs a value"),
    (["tetris", "random", "--shard", "1/2"], "--shard needs --name"),
    (["tetris", "random", "--shard", "0/2", "--name", "x", "--seed", 1], "I from 1 to N"),
    (["tetris", "random", "--name", "a\nb"], "control characters"),
    (["tetris", "random", "--format", "gauntlet"], "(choices: all, knockout)"),
])
def test_wrong_usage_is_refused_and_creates_nothing(sensei, arguments, message):
    assert message in sensei.refusal("run", *arguments)
    assert not sensei.db.exists()


def test_csv_keeps_names_and_seeds_as_text(sensei):
    sensei("run", "tetris", "=1+1=random", 'Zoë "Z", Jr=greedy', *SHORT, "--seed-list", 2**63)
    out = sensei("games", "--csv").stdout
    assert out.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(out[1:])))
    assert [(row["bot"], row["seed"]) for row in rows] == [
        ("'=1+1", f"'{2**63}"), ('Zoë "Z", Jr', f"'{2**63}")]
    assert rows[0]["penalties.late"] == "0"
    assert "'=1+1" in sensei("standings", "--csv").stdout


def test_csv_without_rows_has_the_columns_that_every_game_has(sensei):
    def heading(command):
        return next(csv.reader(sensei(command, "--csv").stdout.splitlines()))

    run = ("run", "tetris", "random", *SHORT, "--seeds", 1, "--seed", 1, "--name", "cup")
    sensei(*run)
    full = {command: [column for column in heading(command) if column != "provisional"
                      and not column.startswith(("penalties.", "measures."))]
            for command in ("games", "standings", "tournaments", "bots")}
    sensei("delete", "cup", "--yes")
    bare = {"tournaments": heading("tournaments")}
    sensei(*run, "--shard", "2/2")
    sensei("withdraw", "cup", "random")
    sensei.sql("DELETE FROM version")
    assert bare | {command: heading(command) for command in ("games", "standings", "bots")} == full


def test_json_has_every_game_in_the_order_of_the_schedule(sensei):
    sensei("run", "tetris", "b=random", "a=random", "c=random", "--seeds", 200, "--set", "ticks=1")
    assert [game["players"][0]["bot"] for game in sensei.json("games")] == ["b", "a", "c"] * 200
    assert "The first 200 of 600 games" in sensei("games").stdout


def test_progress_is_a_bar_on_a_terminal_and_plain_in_a_log(sensei):
    run = ("run", "tetris", "random", *SHORT, "--seeds", 2)
    assert "\033" not in sensei(*run).stderr
    ours, theirs = pty.openpty()
    sensei(*run, stderr=theirs, env={**sensei.env, "TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):  # which is how a terminal's output ends
        while piece := os.read(ours, 4096):
            shown += piece
    os.close(ours)
    assert b"\r[--------------------] 0 of 2 games" in shown


def test_every_command_has_help_and_takes_a_database(sensei):
    listed = [line.split()[0] for line in sensei("--help").stdout.splitlines() if line[:2] == "  "]
    assert {"run", "resume", "standings", "games", "trace", "verify", "serve"} <= set(listed)
    for command in listed:
        assert "--db FILE" in sensei(command, "--help").stdout
    assert "did you mean 'standings'" in sensei.refusal("standing")


def test_a_failure_to_print_is_an_error(sensei):
    with open("/dev/full", "w") as full:
        assert "No space left" in sensei.refusal("--help", status=1, stdout=full)


def test_an_option_given_as_a_flag_is_pointed_to_set(sensei):
    assert "write --set ticks=VALUE" in sensei.refusal("run", "tetris", "random", "--ticks", 100)
