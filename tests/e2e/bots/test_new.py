"""`sensei new`"""
import os
import shutil
import subprocess

import pytest

from authoring import write
from harness import BUILD, PROGRAM, TESTS

STARTERS = [path.parts[-2:] for path in sorted((TESTS.parent / "bots/starters").glob("*/*/"))
            if path.is_dir()]


@pytest.mark.parametrize("game, language", STARTERS)
def test_every_starter_builds_and_plays_as_advised(sensei, game, language):
    advice = sensei("new", game, "in here/my bot", "--lang", language).stdout
    folder = sensei.folder / "in here/my bot"
    assert not [path for path in folder.rglob("*")
                if path.is_file() and "__NAME__" in path.read_text()]
    if (folder / "Makefile").exists():
        made = subprocess.run(["make"], cwd=folder, capture_output=True, text=True, check=True)
        assert "warning" not in made.stderr
    script = "\n".join(line for line in advice.splitlines() if line.startswith("  "))
    script += " --seeds 1 --seed 1 --set turn-ms=60000"  # so that a busy machine makes no bot late
    script += " --set ticks=10" if game == "tetris" else " --set first-turn-ms=60000"
    subprocess.run(["sh", "-ec", script], cwd=sensei.folder, check=True,
                   env={**sensei.env, "PATH": f"{BUILD}:{os.environ['PATH']}",
                        "SENSEI_DB": str(sensei.db)})
    assert sensei.sql("SELECT DISTINCT status FROM results WHERE bot = 'my bot'") == [("ok",)]


def test_the_default_is_a_plugin_that_also_plays_from_its_source(sensei):
    sensei("new", "tetris", "my")
    sensei("run", "tetris", "my/my.c:holes=5", "--seeds", 1, "--set", "ticks=50")
    assert sensei.json("bots")[0]["kind"] == "plugin"
    assert sensei.json("standings")[0]["rating"] > 0


def test_make_works_wherever_sensei_lies(sensei):
    home = sensei.folder / "it's #1 $HOME"
    (home / "lib/sensei").mkdir(parents=True)
    shutil.copy(PROGRAM, home)
    for part in "include", "lib/libsensei.a":
        (home / part).symlink_to(BUILD / part)
    subprocess.run([home / "sensei", "new", "tetris", "my"], cwd=sensei.folder, check=True)
    subprocess.run(["make"], cwd=sensei.folder / "my", check=True)
    assert (sensei.folder / "my/my.so").exists()


@pytest.mark.parametrize("game, language, source", [
    ("royale", "C++", "my.cpp"), ("royale", "Python", "my.py"),
    ("tetris", "javascript", "play.js")])
def test_a_language_goes_by_its_other_names(sensei, game, language, source):
    sensei("new", game, "my", "--lang", language)
    assert (sensei.folder / "my" / source).exists()


def test_nothing_is_overwritten(sensei):
    write(sensei, {"my/Makefile": "mine"})
    assert "exists already" in sensei.refusal("new", "tetris", "my", status=1)
    assert os.listdir(sensei.folder / "my") == ["Makefile"]


@pytest.mark.parametrize("arguments, part", [
    (["chess", "my"], "tetris, royale"),
    (["royale", "my", "--lang", "pyhton"], "did you mean 'python'"),
    (["tetris", "a$b"], "a new bot's name"),
    (["tetris", ".."], "a new bot's name"),
])
def test_bad_requests_write_nothing(sensei, arguments, part):
    assert part in sensei.refusal("new", *arguments)
    assert os.listdir(sensei.folder) == []
