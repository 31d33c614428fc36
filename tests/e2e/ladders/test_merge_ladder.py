"""Backing up, merging and deleting ladders."""
from handing_in import dropper, hand_in, state
from harness import wait_until
from ladders import AMPLE_TIME, Ladder, noisy_bot
from merging import assert_refused, assert_sound, dump, elsewhere, query
from refereeing import add_sums, adder
from trials import ask_for_trial, latest_trial, own, play_trial

TETRIS = ("tetris", "--name", "cup", "--set", "ticks=1", *AMPLE_TIME)
DUELS = ("ladder", "royale", "--name", "cup", *AMPLE_TIME, "--set", "first-turn-ms=60000")
ENTRIES = """SELECT name, number, player, entered_at, retired_at FROM ladder_entry e
             JOIN version v ON v.id = version_id ORDER BY 1, 2, 4"""


def standings(sensei, *words):
    return sorted((row["bot"], row["version"], row["rank"], row["games"], row["retired"],
                   row["player"], round(row["rating"] or 0, 2))
                  for row in sensei.json("standings", *(words or ["cup"])))


def test_a_contest_comes_whole_and_can_be_run_on(sensei, ladder):
    there = elsewhere(sensei, "there")
    cup = Ladder(there, *TETRIS, "random", "--disk-limit", "50M")
    ann = cup.join("Ann")
    hand_in(ann, dropper())
    there("backup", "early.db")
    hand_in(ann, dropper("LEFT,DOWN"))
    play_trial(ann)
    cup.act("notice", text="Good luck")
    cup.act("pause")
    ask_for_trial(ann, version=1)
    there("backup", "late.db")
    late = standings(there, "cup", "--db", "late.db")

    sensei("run", "tetris", "a=random", "b=random", "--seeds", 1, "--set", "ticks=1")  # other ids
    sensei("merge", "there/early.db")
    running = ladder(*TETRIS)
    assert "stop its 'sensei ladder'" in sensei.refusal("merge", "there/late.db", status=1)
    assert "the ladder is running" in sensei.refusal("delete", "cup", status=1)
    running.join("Bob")
    running.stop()
    assert "went on both here and in" in assert_refused(sensei, "there/late.db")
    assert "players go with it" in sensei("delete", "cup", "--yes").stderr
    assert sensei.sql("SELECT 1 FROM ladder_entry UNION SELECT 1 FROM event_player") == []

    sensei("merge", "there/early.db")
    assert "its host's links" in sensei("merge", "there/late.db").stderr
    merged = dump(sensei.db)
    sensei("merge", "there/early.db", "there/late.db")
    assert dump(sensei.db) == merged and standings(sensei) == late
    assert sensei.sql(ENTRIES) == query(there.folder / "late.db", ENTRIES)
    assert sensei.sql("SELECT notice, disk_limit FROM ladder") == [("Good luck", 50 << 20)]
    assert_sound(sensei.db)
    assert "first delete its tournament: 'cup'" in sensei.refusal(
        "delete", "--bot", "Ann@1", status=1)

    ann.host = ladder(*TETRIS)
    ann.host.key = cup.key
    ann.host.act("resume")
    assert state(ann)["playing"] == 2 and latest_trial(ann)["state"] == "played"
    for trial, version in ((1, 2), (2, 1)):
        [player] = ann.host.json("/api" + own(ann, f"/trials/{trial}/games/1"))["players"]
        assert (player["bot"], player["version"]) == ("Ann", version)
    cup.stop()


def test_two_copies_that_both_played_on_keep_all_their_games(sensei):
    sensei(*DUELS, "idle", "rush", "--games", 3, "--db", "a.db")
    sensei("backup", "b.db", "--db", "a.db")
    for db in ("a.db", "b.db"):
        sensei(*DUELS, f"only-{db[0]}=idle", "--games", 5, "--db", db)
    sensei("merge", "a.db")
    assert "added 4 games, had 4 already" in sensei("merge", "b.db").stdout
    assert_sound(sensei.db)
    assert sensei.sql("SELECT count(DISTINCT seed), count(*) FROM game GROUP BY seed_index") == [
        (1, 2)] * 6
    assert sensei.sql("SELECT sum(wins + draws + losses) FROM pairing") == [(12,)]
    assert [(row[0], row[4]) for row in standings(sensei)] == [
        (bot, False) for bot in ("idle", "only-a", "only-b", "rush")]
    sensei("merge", "a.db", "--db", "b.db")
    assert standings(sensei, "cup", "--db", "b.db") == standings(sensei)
    sensei(*DUELS, "--games", 2)
    assert sensei.stored_games() == 14


def test_pruned_games_merge_and_pruning_goes_on(sensei):
    sensei("ladder", *TETRIS, noisy_bot(8), "--games", 105, "--disk-limit", "1M", "--db", "a.db")
    sensei("ladder", *TETRIS, "random", "--games", 1)
    assert "another ladder than 'cup'" in assert_refused(sensei, "a.db")
    for _ in range(2):
        sensei("merge", "a.db", "--prefix", "old ")
    assert standings(sensei, "old cup") == standings(sensei, "cup", "--db", "a.db")
    sensei("ladder", "tetris", "--name", "old cup", "--games", 2)
    assert sensei.sql("SELECT id FROM game WHERE pruned") == [(id,) for id in range(2, 9)]
    assert_sound(sensei.db)


def test_only_brings_a_ladders_final_and_referee(sensei, ladder):
    there = elsewhere(sensei, "there")
    add_sums(there)
    there("referee", "unused", "cmd:echo {PLAYERS}")
    there("ladder", "sums", adder(there, "one", 1), adder(there, "two", 2), "--games", 1)
    cup = Ladder(there, *TETRIS, "greedy", "random")
    cup.act("final-size", players=2, games=2)
    there("backup", "open.db")
    cup.stop()
    there.sql("UPDATE ladder SET closes_at = '2020-01-15T17:00:00Z'")
    cup.start()
    cup.await_final()
    assert "final of a ladder that is running" in there.refusal(
        "delete", "cup final", "--yes", status=1)
    cup.stop()

    for path in ("there/open.db", there.db, "there/open.db"):
        sensei("merge", path, "--only", "cup")
    assert sensei.sql("SELECT name FROM referee") == []
    assert sensei.sql("SELECT name, finished, id IN (SELECT final_id FROM ladder)"
                      " FROM tournament") == [("cup", 1, 0), ("cup final", 1, 1)]
    assert sensei("standings", "cup").stdout == there("standings", "cup").stdout
    sensei("merge", there.db, "--only", "sums-ladder")
    assert sensei.sql("SELECT name FROM referee") == [("sums",)]

    assert "'cup final', stays" in there("delete", "cup", status=1).stderr
    assert "'cup' plays a new one" in there("delete", "cup final", "--yes").stderr
    assert there.sql("SELECT finished FROM tournament WHERE name = 'cup'") == [(0,)]
    cup.start()
    wait_until(lambda: there.sql("SELECT 1 FROM tournament WHERE name = 'cup final' AND finished"))
    cup.stop()
