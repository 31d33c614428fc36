"""Adding, listing and removing referees, and which of them may run."""
import shutil

import pytest

from refereeing import add_sums, adder

COMMAND = "cmd:sh referee.sh {SEED} {PLAYERS}"
CUP = ("--name", "cup", "--set", "turn-ms=60000", "--set", "first-turn-ms=60000")


@pytest.fixture
def added(sensei):
    (sensei.folder / "referee.sh").write_text("touch ran\nexit 1\n")
    sensei("referee", "spring", COMMAND, "--seats", "2-4", "--lower-is-better")
    return sensei


def test_a_referee_is_listed_until_it_is_removed(added):
    assert added.json("referee") == [{
        "name": "spring", "least_seats": 2, "most_seats": 4, "seeded": True, "has_leagues": False,
        "lower_is_better": True, "added_here": True, "referee": COMMAND,
        "folder": str(added.folder), "seed_flag": None, "league_flag": None}]
    assert "2 to 4" in added("referee", "spring").stdout
    assert "did you mean 'spring'" in added.refusal("run", "sprng", "a", "b")
    added("referee", "spring", "--remove")
    assert added.json("referee") == []
    assert not list((added.folder / ".state/sensei/referees").iterdir())


def test_the_placeholders_tell_the_seats_and_whether_it_is_seeded(sensei):
    said = sensei("referee", "trio", "cmd:true -p1 {P1} -p2 {P2} -p3={P3} --league {LEAGUE}").stdout
    assert "cannot be seeded" in said
    row, = sensei.json("referee")
    assert (row["most_seats"], row["seeded"], row["has_leagues"]) == (3, False, True)


@pytest.mark.parametrize("arguments, cause", [
    (["royale", "cmd:true {PLAYERS}"], "built in"),
    (["../x", "cmd:true {PLAYERS}"], "starts with a letter"),
    (["x" * 64, "cmd:true {PLAYERS}"], "at most 63"),
    (["x", "cmd:"], "needs a command"),
    (["x", "cmd:true {SEED}"], "needs {PLAYERS}"),
    (["x", "cmd:true {PLAYER}"], "did you mean '{PLAYERS}'"),
    (["x", "cmd:true {P1} {P2}", "--seats", "3"], "no {P3}"),
    (["x", "cmd:true {P1} {P2} {P3}", "--seats", "2-3"], "only 2 seats"),
    (["x", "cmd:true {PLAYERS}", "--seats", "9"], "from 1 to 8"),
    (["x", "cmd:true {PLAYERS}", "--seats", "4-2"], "MIN-MAX"),
    (["x", "cmd:no-such-program {PLAYERS}"], "no program 'no-such-program'"),
    (["x", "cmd:true {PLAYERS}", "--with", "absent"], "absent"),
    (["x", "cmd:true {PLAYERS}", "--with", "."], "takes in the database"),
    (["x", "cmd:true {P1} {P2} {P4}"], "no {P3}"),
    (["x", "--seats", "3"], "--seats goes with"),
])
def test_a_mistake_is_refused_and_creates_no_database(sensei, arguments, cause):
    assert cause in sensei.refusal("referee", *arguments)
    assert not sensei.db.exists()


def arrive_by_copy(sensei):
    shutil.copy(sensei.db, sensei.folder / "other.db")


def arrive_by_merge(sensei):
    sensei("merge", sensei.db, "--db", "other.db")


@pytest.mark.parametrize("arrive", [arrive_by_copy, arrive_by_merge])
def test_a_referee_from_another_database_runs_only_once_it_is_added(added, arrive):
    arrive(added)
    run = ["run", "spring", "a=cmd:cat", "b=cmd:cat", "--db", "other.db"]
    refusal = added.refusal(*run)
    assert f"sensei referee spring '{COMMAND}' --seats 2-4 --lower-is-better" in refusal
    assert not (added.folder / "ran").exists()
    assert not added.json("referee", "--db", "other.db")[0]["added_here"]
    added("referee", "spring", COMMAND, "--db", "other.db")
    assert added.json("referee", "--db", "other.db")[0]["added_here"]


def test_a_command_that_was_altered_in_the_database_does_not_run(added):
    added.sql("UPDATE referee SET command = replace(command, 'referee.sh', 'other.sh')")
    assert "If you trust it" in added.refusal("run", "spring", "a=cmd:cat", "b=cmd:cat")


def test_a_folder_is_part_of_the_referee_with_whatever_it_holds_by_now(sensei):
    maps = sensei.folder / "maps"
    (maps / "__pycache__").mkdir(parents=True)
    (maps / "first").write_text("1")
    add_sums(sensei, "--turns 1", seats=1, more=["--with", "maps"])
    sensei("run", "sums", adder(sensei, "one", 1), *CUP, "--seeds", 1)
    extend = ("run", "sums", *CUP, "--seeds", 2)
    (maps / "second").write_text("2")
    assert "has changed since 'cup' began" in sensei.refusal(*extend)
    (maps / "second").unlink()
    (maps / "first").rename(maps / "renamed")
    assert "has changed since 'cup' began" in sensei.refusal(*extend)
    (maps / "renamed").rename(maps / "first")
    (maps / "__pycache__/maps.pyc").write_text("3")
    sensei(*extend)
    assert sensei.stored_games() == 2
    arrive_by_copy(sensei)
    assert "--seats 1 --with maps --db" in sensei.refusal(*extend, "--db", "other.db")


def test_a_game_is_not_stored_if_the_referee_changed_while_it_played(sensei):
    (sensei.folder / "referee.sh").write_text('echo "# edited" >> rules\necho go | "$2"\n')
    (sensei.folder / "rules").touch()
    sensei("referee", "spring", COMMAND, "--seats", 1, "--with", "rules")
    run = sensei("run", "spring", "a=cmd:echo 5", *CUP, "--seeds", 1, status=1)
    assert "rules, a part of the referee of spring, was changed while it played" in run.stderr
    assert sensei.stored_games() == 0


def test_a_tournament_of_another_referee_does_not_merge(sensei):
    for db, turns in (("sensei.db", 1), ("other.db", 2)):
        add_sums(sensei, f"--turns {turns}", seats=1, more=["--db", db])
        sensei("run", "sums", adder(sensei, "one", 1), *CUP, "--seed-list", 7, "--db", db)
    assert "its referee has other files" in sensei.refusal("merge", "other.db", status=1)


def test_commands_for_built_in_games_say_why_they_refuse_it(added):
    assert "only the built-in games have starters" in added.refusal("new", "spring", "my")
    assert "spring is hosted as a ladder" in added.refusal("host", "spring", "--start")
