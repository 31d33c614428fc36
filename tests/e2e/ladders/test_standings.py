"""What the commands and pages say of a ladder's ratings."""
import csv
import io
import re

from ladders import AMPLE_TIME
from refereeing import add_sums, adder


def test_a_duel_ladder_with_a_retired_and_a_provisional_version(sensei):
    add_sums(sensei)
    ladder = ("ladder", "sums", "--name", "cup", *AMPLE_TIME)
    sensei(*ladder, adder(sensei, "low", 1), adder(sensei, "mid", 2), "--games", 2)
    sensei(*ladder, adder(sensei, "high", 3), "--games", 4)
    sensei(*ladder, "--retire", "high")

    rows = sensei.json("standings", "cup")
    assert [(row["bot"], row["rank"], row["retired"], row["provisional"]) for row in rows] == [
        ("mid", 1, False, True), ("low", 2, False, True), ("high", None, True, True)]
    assert rows[0]["rating"] == -rows[1]["rating"] > 0
    assert {(row["player"], row["house"]) for row in rows} == {(None, True)}
    lines = list(csv.DictReader(io.StringIO(sensei("standings", "cup", "--csv").stdout)))
    assert [line["retired"] for line in lines] == ["false", "false", "true"]

    text = sensei("standings", "cup").stdout
    assert re.search(r"1\?  mid .*\n.*2\?  low .*\nretired  high ", text)
    assert "fewer than 40 games" in text
    assert "high" not in text.partition("by each row against each column")[2]
    assert "B  low@1" in text

    assert sensei.json("tournaments")[0]["bots"] == 2
    assert "--retire" in sensei.refusal("withdraw", "cup", "low")


def test_a_solo_ladder_is_unpaired(sensei):
    sensei("ladder", "tetris", "random", "greedy", "--set", "ticks=5", *AMPLE_TIME, "--games", 4)
    rows = sensei.json("standings")
    assert [(row["paired"], row["rating"]) for row in rows] == [
        (False, row["scores"]["mean"]) for row in rows]
    assert rows[0]["rank"] == 1 and rows[0]["scores"]["median"] is not None
    text = sensei("standings").stdout
    assert "not paired" in text and "each column" not in text
