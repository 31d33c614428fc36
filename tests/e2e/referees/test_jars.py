"""CodinGame jars, played by a mock. Each start of Java is dear, so a test has several traps."""
import os
import shutil
import zipfile

import pytest

from harness import BUILD
from mock_jars import write_jar


@pytest.fixture
def add(sensei, tmp_path_factory, worker_id):
    """Adds a fork as the game `bids`, and returns what sensei said. All tests share one cache."""
    base = tmp_path_factory.getbasetemp()
    runs = sensei.folder / "runs.txt"
    runs.touch()
    sensei.env.update(XDG_CACHE_HOME=str((base if worker_id == "master" else base.parent) / "java"),
                      MOCK_REFEREE_RUNS=str(runs))

    def add(*flags, path="bids.jar", status=0, **choices):
        write_jar(BUILD, sensei.folder / path, **choices)
        done = sensei("referee", "bids", path, *flags, status=status)
        return " ".join((done.stderr if status else done.stdout).split())

    yield add
    assert not {"-s", "-r", "-server"} & set(runs.read_text().split())
    assert not {"eague", "vl"} & set(os.listdir(sensei.folder))


def test_a_recent_fork(sensei, add):
    said = add(path="my jars/it's $1.jar", engine="4.7", turn_ms=100, first_turn_ms=2000)
    assert "It takes a seed as -seed N." in said
    assert "a league as -league N. It plays league 3 unless you give --set league=N." in said
    assert "2000 ms for the first turn and 100 ms for the others, as in the game." in said
    assert "clock" not in said


def test_a_fork_for_three_with_other_flags(sensei, add):
    said = add(seed="-d", league="-lvl", seats="3-3", trap="no-wait")
    assert "Added bids, a game for 3," in said
    assert "a seed as -d seed=N." in said and "a league as -lvl N." in said
    assert "The trial did not show the game's own limit" in said


def test_a_fork_of_2018(sensei, add):
    said = add(engine="2018", seed="none", league="property")
    assert "It cannot be seeded" in said and "takes a seed" not in said
    assert "a league as -Dleague.level=N. It plays league 1 unless" in said
    assert sensei.json("referee")[0]["seeded"] is False


def test_a_fork_whose_clock_cannot_be_replaced(sensei, add):
    said = add(league="fixed", trap="own-agent")
    assert "It takes no league flag." in said
    assert "own clock stays on, since this jar's engine is not the usual one" in said


@pytest.mark.parametrize("seats, choices, reason", [
    ("2", {"seats": "3-4"}, "with --seats 3, but not with 2 players: its game failed: "
                            "java.lang.IndexOutOfBoundsException"),
    ("2-3", {"flags": 2}, "with --seats 2, but not with 3 players: "),
    ("2-3", {"trap": "drops-players"}, "its log has 2 scores for 3 players"),
    ("1", {}, "but not with 1 player: it wrote no log. It printed: usage: -p1"),
])
def test_wrong_seats_are_explained(sensei, add, seats, choices, reason):
    assert reason in add("--seats", seats, status=2, **choices)
    assert sensei.json("referee") == []


def test_what_is_no_referee_is_refused(sensei, add):
    assert "cannot add no.jar: there is no such file" in sensei.refusal("referee", "a", "no.jar")
    assert "a colon" in add(path="a:b.jar", status=2)
    (sensei.folder / "page.jar").write_text("<html>Not Found</html>")
    with zipfile.ZipFile(sensei.folder / "library.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n")
    for name, words in ("page.jar", "corrupt jarfile"), ("library.jar", "no main manifest"):
        said = sensei.refusal("referee", "a", name, status=1)
        assert "did not play a game as a CodinGame referee does" in said and words in said


def test_java_is_needed_but_its_compiler_is_not(sensei, add):
    programs = sensei.folder / "bin"
    programs.mkdir()
    java, path = shutil.which("java"), sensei.env["PATH"]
    sensei.env["PATH"] = str(programs)
    assert "install the package default-jdk-headless" in add(status=1)
    (programs / "java").write_text(f'#!/bin/sh\nexec {java} --limit-modules java.base "$@"\n')
    (programs / "java").chmod(0o755)
    sensei.env["PATH"] = f"{programs}:{path}"
    said = add()
    assert "It takes a seed as -seed N." in said and "choose one with --set league=N" in said
    assert "own clock stays on, since this Java has no compiler; install a JDK" in said
