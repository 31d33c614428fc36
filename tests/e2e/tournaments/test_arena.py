"""Code Royale with --set rules=arena, outside the rules themselves."""
import json

import pytest

from authoring import write
from serving import Server

ARENA = ("--set", "rules=arena")
UNHURRIED = ("--set", "turn-ms=60000", "--set", "first-turn-ms=60000")
IDLERS = ("run", "royale", "idle", "twin=idle", "--seed", 1, *UNHURRIED)

COMMAND = """
import os, sys, time
print(os.environ["SENSEI_RULES"], os.environ["SENSEI_MEMORY_MB"], file=sys.stderr)
time.sleep(%s)
sites = int(input())
time.sleep(%s)
for _ in range(sites): input()
while True:
    for _ in range(sites + 1): input()
    for _ in range(int(input())): input()
    print("MOVE 500 500\\nTRAIN", flush=True)
"""
PLUGIN = r"""
#include <sensei/royale.h>
#include <unistd.h>
static void *begin(const struct sensei_start *start) { usleep(1300000); return NULL; }
static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    struct royale_command command = royale_move(royale_point_at(500, 500));
    return royale_write(&command, reply, capacity);
}
SENSEI_BOT = {SENSEI_BOT_HEAD, "royale", NULL, begin, turn, NULL};
"""


def stored_options(sensei):
    (options,), = sensei.sql("SELECT options FROM tournament")
    return json.loads(options)


@pytest.mark.parametrize("assignments, memory_mb, title", [
    (["rules=arena"], 768, "first-turn-ms=60000, rules=arena\n"),
    (["rules=arena", "memory-mb=512"], 512, "memory-mb=512"),
    (["memory-mb=512", "rules=arena"], 512, "memory-mb=512"),
    (["rules=arena", "rules=published"], 512, "first-turn-ms=60000\n"),
])
def test_memory_defaults_to_the_arenas(sensei, assignments, memory_mb, title):
    flags = [word for one in assignments for word in ("--set", one)]
    printed = sensei(*IDLERS, "--seeds", 1, *flags).stdout
    assert stored_options(sensei)["memory-mb"] == memory_mb
    assert title in printed and ("memory-mb" in printed) == ("memory-mb" in title)
    with Server(sensei) as server:
        changed = server.json("/games/1")["changed_options"]
        words = " ".join(server.page("/games/1").text.split())
    assert ("· rules arena" in words) == (assignments[-1] != "rules=published")
    assert ("memory-mb" in changed) == ("memory-mb" in title)


@pytest.mark.parametrize("given, memory_mb", [((), 768), (("--set", "memory-mb=512"), 512)])
def test_a_tournament_keeps_its_rules_and_memory_when_extended(sensei, given, memory_mb):
    sensei(*IDLERS, "--name", "cup", "--seeds", 1, *ARENA, *given)
    sensei("run", "royale", "--name", "cup", "--seeds", 2, *ARENA)
    sensei("run", "royale", "--name", "cup", "--seeds", 3)
    assert [game["turns"] for game in sensei.json("games")] == [250] * 6
    assert stored_options(sensei)["memory-mb"] == memory_mb
    assert "rules" in sensei.refusal("run", "royale", "--name", "cup", "--set", "rules=published")


def test_published_tournaments_are_stored_as_before_and_do_not_mix_with_the_arenas(sensei):
    sensei(*IDLERS, "--name", "cup", "--seeds", 1, "--set", "rules=published")
    assert "rules" not in stored_options(sensei)
    assert [game["turns"] for game in sensei.json("games")] == [200] * 2
    refusal = sensei.refusal("run", "royale", "--name", "cup", *ARENA)
    assert "rules" in refusal and "memory" not in refusal
    sensei(*IDLERS, "--name", "cup", "--seeds", 1, *ARENA, "--db", "arena.db")
    assert 'its rules is "arena"' in sensei.refusal("merge", "arena.db", status=1)


def test_a_trace_names_the_rules_and_verifies_only_with_them(sensei):
    sensei("run", "royale", "rush", "idle", "--seed-list", 7, *ARENA, *UNHURRIED)
    trace = sensei("trace", 1).stdout
    assert json.loads(trace.splitlines()[0])["options"] == {"league": 4, "rules": "arena"}
    write(sensei, {"arena.jsonl": trace, "published.jsonl": trace.replace("arena", "published")})
    sensei("verify", "arena.jsonl")
    sensei("verify", "published.jsonl", status=1)


def warnings_of(sensei, name, source, *flags):
    write(sensei, {name: source})
    printed = sensei("run", "royale", f"./{name}", "idle", "--seed-list", 7, "--jobs", 2,
                     *UNHURRIED, *flags).stdout
    assert sensei.sql("SELECT DISTINCT status FROM results") == [("ok",)]
    warnings = sensei.sql("SELECT bot, warning FROM results WHERE warning LIKE '%late online%'")
    assert ("late online" in printed) == bool(warnings)
    return warnings


@pytest.mark.parametrize("name, source", [("my.py", COMMAND % (0.7, 0.7)), ("my.c", PLUGIN)],
                         ids=["command", "plugin"])
def test_a_start_that_would_be_late_online_gets_a_warning(sensei, name, source):
    assert [bot for bot, _ in warnings_of(sensei, name, source, *ARENA)] == ["my", "my"]


def test_the_published_rules_give_no_such_warning(sensei):
    assert warnings_of(sensei, "my.py", COMMAND % (0.7, 0.7)) == []


def test_a_quick_command_has_no_warning_and_is_told_the_rules(sensei):
    assert warnings_of(sensei, "my.py", COMMAND % (0, 0), *ARENA) == []
    assert "arena 768" in sensei("debug", 1, "./my.py").stderr
