"""Plugins that were written for a released version still build, load and see the same."""
import subprocess

import pytest

from harness import BUILD, TESTS

RELEASED = TESTS / "released"
SOURCES = sorted(RELEASED.glob("*/*_bot.c"))
RUNS = {
    "plain_bot": ["tetris", "./bot.so:count=4", "--set", "ticks=5"],
    "tetris_bot": ["tetris", "./bot.so", "--set", "ticks=40", "--set", "levels=all-figures"],
    "royale_bot": ["royale", "./bot.so", "twin=./bot.so"],
    "arena_bot": ["royale", "./bot.so", "twin=./bot.so", "--set", "rules=arena"],
}


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: f"{path.parent.name}/{path.stem}")
@pytest.mark.parametrize("headers, language", [("its own", "c"), ("new", "c"), ("new", "c++")])
def test_a_released_plugin_plays_as_it_did(sensei, source, headers, language):
    include = (source.parent if headers == "its own" else BUILD) / "include"
    subprocess.run(["cc", "-Wall", "-Werror", "-shared", "-fPIC", "-ffp-contract=off",
                    "-I", include, "-o", sensei.folder / "bot.so", "-x", language, source,
                    "-x", "none", BUILD / "lib/libsensei.a", "-lm"], check=True)
    sensei("run", *RUNS[source.stem], "--seed-list", 7, "--set", "turn-ms=60000")
    assert sensei.sql("SELECT DISTINCT status FROM results") == [("ok",)]
    assert sensei("trace", 1, "--log", 0).stdout == source.with_suffix(".log").read_text()


def test_this_version_has_its_plugins(sensei):
    version = sensei("--version").stdout.split()[1]
    assert list((RELEASED / version).glob("*_bot.c")), "see tests/released/README.md"
