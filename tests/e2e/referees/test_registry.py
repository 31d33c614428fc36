"""Adding, listing and removing referees, and which of them may run."""
import shutil

import pytest

COMMAND = "cmd:sh referee.sh {SEED} {PLAYERS}"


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
