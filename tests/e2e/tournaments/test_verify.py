import gzip
import json

import pytest

from harness import TESTS

TRACES = TESTS / "fixtures/traces"


def lines_of(name):
    return gzip.decompress((TRACES / f"{name}.jsonl.gz").read_bytes()).decode().splitlines()


def save(sensei, lines, line_end="\n", start=""):
    path = sensei.folder / "trace.jsonl"
    path.write_bytes((start + line_end.join(lines) + line_end).encode())
    return path


@pytest.mark.parametrize("game, count", [("tetris", 35), ("royale", 35)])
def test_traces_of_the_original_engines_pass(sensei, game, count):
    out = sensei("verify", *sorted((TRACES / game).glob("*.gz"))).stdout
    assert [line[:2] for line in out.splitlines()] == ["ok"] * count


def test_the_first_differing_turn_is_named(sensei):
    lines = lines_of("tetris/ai-default")
    for index in (42, 90):
        turn = json.loads(lines[index])
        turn["score"] += 1
        lines[index] = json.dumps(turn)
    out = sensei("verify", save(sensei, lines), status=1).stdout
    assert 'turn 40 (line 43): "score" differs' in out


def test_a_reply_that_the_rules_refuse_is_named(sensei):
    lines = lines_of("royale/l4-crowd")
    turn = json.loads(lines[5])
    turn["cmd"][1] = "MOVE\u00a01 1\nTRAIN"
    lines[5] = json.dumps(turn)
    out = sensei("verify", save(sensei, lines), status=1).stdout
    assert "turn 3 (line 6)" in out and "refused the reply of seat 1" in out


@pytest.mark.parametrize("line_end, start", [
    ("\r\n", "\ufeff"), ("\r", ""), ("  \n\n\t", "\n"),
])
def test_a_trace_saved_another_way_reads_the_same(sensei, line_end, start):
    path = save(sensei, lines_of("tetris/size-4"), line_end, start)
    assert "500 ticks" in sensei("verify", path).stdout


def test_a_reply_is_read_past_a_nul(sensei):
    lines = lines_of("tetris/ai-default")
    turns = [{**turn, "cmd": "\0\\u0000" + turn["cmd"]} for turn in map(json.loads, lines[2:])]
    assert "ok" in sensei("verify", save(sensei, lines[:2] + [*map(json.dumps, turns)])).stdout


@pytest.mark.parametrize("content, cause", [
    (b"", "it is empty"),
    (b"hello\n", "line 1 is not one whole JSON object"),
    (b'{"game":"tetris","seed":1}\n', "before the game's first state"),
    (b'{"game":"tetirs","seed":1}\n', "did you mean 'tetris'"),
    (b'{"game":"tetris","seed":1e30}\n', '"seed" must be'),
    (b'{"game":"tetris","seed":9007199254740993}\n', '"seed" must be'),
    (b'{"game":"tetris","seed":1,"options":{"size":3}}\n', "from 4 to 64"),
    ('{"game":"tetris"}'.encode("utf-16"), "UTF-16"),
    ((TRACES / "tetris/ai-default.jsonl.gz").read_bytes()[:5000], "cut short"),
], ids=range(9))
def test_what_is_no_trace_fails_with_the_cause(sensei, content, cause):
    (sensei.folder / "bad").write_bytes(content)
    assert cause in sensei("verify", "bad", status=1).stdout


def test_one_bad_file_does_not_hide_the_others(sensei):
    result = sensei("verify", "absent", TRACES / "tetris/size-4.jsonl.gz", status=1)
    assert "absent: cannot read it: No such file" in result.stdout
    assert "500 ticks" in result.stdout
    assert "1 of 2 traces failed" in result.stderr
