"""Naming bots, their versions and parameters, and `sensei bots`."""
import csv
import io
import os
import shutil
import signal
import subprocess

import pytest

from authoring import SHORT, latest_log, play, refused, write
from harness import bundled, plugin, wait_until

GREEDY = bundled("tetris", "greedy")


def rebuild(sensei, mark, name="my.so"):
    """Bytes after a library's end make another build that plays the same."""
    write(sensei, {name: GREEDY.read_bytes() + mark.encode()})


def test_a_rebuild_is_a_new_version_and_old_ones_play_without_their_files(sensei):
    rebuild(sensei, "a")
    assert play(sensei, "./my.so") == play(sensei, "my.so") == ["my@1"]
    rebuild(sensei, "b")
    assert play(sensei, "my@previous", "./my.so") == ["my@1", "my@2"]
    (sensei.folder / "my.so").unlink()
    assert play(sensei, "my") == ["my@2"]
    assert play(sensei, "my@1:holes=8") == ["my@3:holes=8"]
    assert play(sensei, "my@3:lines=1") == ["my@4:holes=8,lines=1"]
    assert play(sensei, "my") == ["my@2"]
    assert play(sensei, "my@previous") == ["my@1"]


def test_going_back_to_an_older_file_makes_it_the_newest(sensei):
    for mark in "aba":
        rebuild(sensei, mark)
        play(sensei, "./my.so")
    assert play(sensei, "my") == ["my@1"]
    assert play(sensei, "my@previous") == ["my@2"]


def test_a_version_does_not_depend_on_folder_file_name_or_spelling(sensei):
    rebuild(sensei, "a")
    rebuild(sensei, "a", "else where/other.so")
    assert (play(sensei, "./my.so:lines=2,holes=1.50")
            == play(sensei, "my=else where/other.so:holes=1.5,lines=02")
            == play(sensei, "my") == ["my@1:holes=1.5,lines=2"])


def test_a_sweep_enters_each_combination_and_is_not_inherited(sensei):
    rebuild(sensei, "a")
    assert play(sensei, "./my.so:height=3", "--sweep", "holes=1,2", "--sweep", "lines=5..6") == [
        "my@1:height=3,holes=1,lines=5", "my@2:height=3,holes=1,lines=6",
        "my@3:height=3,holes=2,lines=5", "my@4:height=3,holes=2,lines=6"]
    assert "only in a sweep" in sensei.refusal("bots", "my", "--tag", "best")
    assert play(sensei, "my") == ["my@5:height=3"]


def test_parameters_reach_the_plugin(sensei):
    play(sensei, plugin("printf") + ":reply=ACT(1)=x,weight=1")
    assert "parameter reply=ACT(1)=x" in latest_log(sensei)
    assert "parameter weight=1\n" in latest_log(sensei)


def test_a_bundled_name_yields_to_the_users_own_bot(sensei):
    assert play(sensei, "greedy:holes=2", "twin=greedy") == ["greedy@1:holes=2", "twin@1"]
    assert play(sensei, "greedy") == ["greedy@2"]
    rebuild(sensei, "mine", "greedy.so")
    assert play(sensei, "./greedy.so") == play(sensei, "greedy") == ["greedy@3"]


@pytest.mark.parametrize("name", ["=1+1", "<b>x</b>", "Zoë's \"bot\", 二"])
def test_odd_names_stay_text(sensei, name):
    assert play(sensei, f"{name}={GREEDY}") == play(sensei, f"{name}@1") == [f"{name}@1"]
    assert sensei.json("bots", name)[0]["bot"] == name
    row, = csv.DictReader(io.StringIO(sensei("bots", "--csv").stdout.lstrip("\ufeff")))
    assert row["bot"] == ("'" + name if name.startswith("=") else name)


@pytest.mark.parametrize("arguments, parts", [
    (["./mine.so"], ["No such file", "did you mean './my.so'"]),
    (["./text.so"], ["text.so", "not a shared library"]),
    (["./notes.txt"], ["not a plugin or a program"]),
    ([plugin("no_symbol")], ["SENSEI_BOT"]),
    ([plugin("wrong_abi")], ["ABI"]),
    ([bundled("royale", "idle")], ["plays royale, not tetris"]),
    (["idle"], ["plays royale, not tetris"]),
    (["gredy"], ["did you mean 'greedy'"]),
    (["greedy:hole=1"], ["did you mean 'holes'"]),
    (["greedy:holes=5000"], ["from -1000 to 1000", "nearest is 1000"]),
    (["greedy:holes=many"], ["takes a number"]),
    (["greedy:holes"], ["NAME=VALUE"]),
    ([plugin("printf") + ":end-ms=1.75"], ["whole number", "nearest is 2"]),
    (["./my.so", "my"], ["twice", "twin=my"]),
    (["./my.so", "my@previous"], ["only one build"]),
    (["x" * 101 + "=greedy"], ["1 to 100 bytes"]),
    (["greedy", "--sweep", "holes=1,1.0"], ["holes=1 twice"]),
    (["greedy", "--sweep", "hole=1,2"], ["did you mean 'holes'"]),
    (["greedy", "--sweep", "holes=9..3"], ["is empty"]),
    (["greedy", "--sweep", "holes=3...9"], ["LOW..HIGH"]),
    (["greedy", "--sweep", "holes=0.5..2"], ["whole numbers only"]),
    (["greedy", "--sweep", "holes=0..999999999999"], ["limit of 256"]),
    (["greedy", "--sweep", "holes"], ["width=1,4,16"]),
    (["greedy", "--sweep", "holes=" + ",".join(map(str, range(257)))], ["limit of 256"]),
    (["./my.so", "--cflags=-O3"], ["--cflags is for C and C++"]),
    (["greedy", "--with", "notes.txt"], ["--with is for bots given as files"]),
])
def test_bad_bots_are_refused_before_any_game(sensei, arguments, parts):
    rebuild(sensei, "a")
    write(sensei, {"text.so": "no library\n" * 20, "notes.txt": "no bot"})
    message = refused(sensei, *arguments)
    assert all(part in message for part in parts), message


def test_a_plugin_that_crashes_while_loading_is_admitted(sensei):
    sensei("run", "tetris", plugin("abort_in_constructor") + ":any=1", *SHORT)
    assert sensei.sql("SELECT status FROM results") == [("crashed",)]


def test_housekeeping(sensei):
    for mark in "ab":
        rebuild(sensei, mark)
        play(sensei, "./my.so", "--note", f"try {mark}")
    sensei("bots", "my", "--tag", "best")
    sensei("bots", "my@1", "--tag", "best", "--note", "steadier")
    assert play(sensei, "my@best") == ["my@1"]
    assert "did you mean 'best'? (choices: previous, 2, 1, best)" in sensei.refusal(
        "run", "tetris", "my@bets")
    assert [(row["game"], row["version"], row["games"], row["tags"], row["note"], row["newest"])
            for row in sensei.json("bots")] == [("tetris", 1, 2, ["best"], "steadier", False),
                                                ("tetris", 2, 1, [], "try b", True)]
    assert "steadier" in sensei("bots").stdout

    sensei("bots", "my@best", "--write", "back")
    assert (sensei.folder / "back/my.so").read_bytes() == GREEDY.read_bytes() + b"a"
    assert "exists already" in sensei.refusal("bots", "my", "--write", "back", status=1)

    sensei("bots", "my", "--untag", "best", "--rename", "=1+1")
    assert sensei.json("standings")[0]["bot"] == "=1+1"
    assert sensei.json("bots", "=1+1@1")[0]["tags"] == []
    play(sensei, "greedy")
    assert "already" in sensei.refusal("bots", "=1+1", "--rename", "greedy")
    assert "did you mean 'greedy'" in sensei.refusal("bots", "gredy")


def test_a_name_in_two_games_needs_the_game(sensei):
    play(sensei, "my=greedy")
    sensei("run", "royale", "my=idle", "idle", "--seeds", 1)
    assert "add --game" in sensei.refusal("bots", "my", "--tag", "best")
    sensei("bots", "my", "--game", "royale", "--tag", "best")
    assert [row["tags"] for row in sensei.json("bots", "my")] == [["best"], []]


def test_naming_a_bot_shows_its_parameters_and_a_game_its_bots(sensei):
    assert "cost of a covered free cell" in sensei("bots", "greedy").stdout
    play(sensei, plugin("printf"))
    assert "-0.25 to 1.5" in sensei("bots", "printf@1").stdout
    assert len(sensei.json("bots", "tetris")) == 1 and sensei.json("bots", "royale") == []


def test_listing_creates_no_database(sensei):
    assert sensei.json("bots") == []
    assert "greedy" in sensei("bots").stdout
    assert not sensei.db.exists()


def test_a_stored_path_cannot_leave_its_folder(sensei):
    play(sensei, "greedy")
    sensei.sql("UPDATE version_file SET path = '../outside.so'")
    assert "leads out" in sensei.refusal("bots", "greedy", "--write", "back", status=1)
    assert not (sensei.folder / "outside.so").exists()


def test_private_copies_outlive_neither_a_run_nor_a_kill(sensei):
    temporary = sensei.folder / "tmp"
    temporary.mkdir()
    sensei.env["TMPDIR"] = str(temporary)
    shutil.copy(GREEDY, sensei.folder / "my.so")
    running = sensei.start("run", "tetris", "./my.so", "--seeds", 100000, "--jobs", 1,
                           "--db", "long.db")
    wait_until(lambda: "playing" in running.stderr.readline())
    running.send_signal(signal.SIGSTOP)
    in_use = os.listdir(temporary)
    play(sensei, "greedy")
    assert os.listdir(temporary) == in_use != []
    running.kill()
    running.communicate()
    wait_until(lambda: play(sensei, "greedy") and os.listdir(temporary) == [])


def test_an_unusable_temporary_folder_is_named(sensei):
    sensei.env["TMPDIR"] = str(sensei.folder / "missing")
    assert "set TMPDIR" in refused(sensei, "greedy", status=1)


def test_a_noexec_temporary_folder_is_named(sensei):
    (sensei.folder / "tmp").mkdir()
    sensei.env["TMPDIR"] = "tmp"
    mounted = ("unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o noexec none tmp && "$@"', "sh")
    if subprocess.run([*mounted, "true"], cwd=sensei.folder).returncode != 0:
        pytest.skip("this machine allows no private mounts")
    assert "mounted noexec" in refused(sensei, "greedy", "--trusted", status=1, before=mounted)
