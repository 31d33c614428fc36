"""The rules and the starters that a ladder gives its players."""
import io
import urllib.request
import zipfile

import pytest
from handing_in import hand_in
from harness import wait_until
from hosting import text_of
from ladders import AMPLE_TIME
from refereeing import add_sums, adder

FIRST_TURN_TOO = (*AMPLE_TIME, "--set", "first-turn-ms=60000")


def download(host, file):
    with urllib.request.urlopen(f"{host.url}/starters/{file}") as answer:
        return answer.read()


def offered(host):
    return [starter["file"] for starter in host.json("/api/rules")["starters"]]


@pytest.mark.parametrize("game, options, said, unsaid, languages", [
    ("tetris", ["size=12", "ticks=7"], ["12 × 12", "alone for 7 ticks"], ["board=", "event"],
     ["java", "js", "python", "c"]),
    ("royale", ["rules=arena", "first-turn-ms=60000"], ["after 250 turns", "MINE", "768 MiB"], [],
     ["c", "cpp", "python"]),
    ("royale", ["league=1", "first-turn-ms=60000"], ["after 200 turns", "10 more gold"],
     ["MINE", "TOWER", "Giant"], ["c", "cpp", "python"]),
])
def test_the_rules_follow_the_options_and_a_starter_is_accepted(ladder, game, options, said, unsaid,
                                                                languages):
    host = ladder(game, *AMPLE_TIME, *(f"--set={option}" for option in options))
    page = text_of(host.request("/rules").text)
    assert [words for words in said + unsaid if words in page] == said
    assert offered(host) == [f"{game}-{language}.zip" for language in languages]
    starter = download(host, f"{game}-python.zip")
    readme = zipfile.ZipFile(io.BytesIO(starter)).read(f"{game}-python/README.md").decode()
    assert "upload this folder" in readme and "__" not in readme
    assert hand_in(host.join("Ann"), {"starter.zip": starter}, enter="no")["messages"] == ""


def test_a_referees_game_has_the_hosts_rules_and_starters(sensei, ladder):
    add_sums(sensei, "--turns=1")
    host = ladder("sums", adder(sensei, "one", 1), *FIRST_TURN_TOO)
    assert "The host has not put" in host.request("/rules").text
    assert offered(host) == ["bot.cpp", "bot.py"]
    hand_in(host.join("Ann"), {"bot.py": download(host, "bot.py")})
    first_input = wait_until(lambda: host.json("/api/rules").get("first_input"))
    assert first_input.split()[0::2] == ["0", "0"]

    (sensei.folder / "rules.txt").write_text("Reply <b>more</b> & win\n")
    (sensei.folder / "kit").mkdir()
    adder(sensei, "kit/main", 2)
    (sensei.folder / "kit/.secret").touch()
    (sensei.folder / "kit/prüfe.sh").write_text("#!/bin/sh\n")
    sensei("ladder", "sums", "--rules", "rules.txt", "--starter", "kit", "--starter", "one.py")
    (sensei.folder / "kit/main").write_bytes(b"\x7fELF\0")
    assert "main is not text" in sensei.refusal("ladder", "sums", "--starter", "kit")
    host.restart()
    assert "Reply &lt;b&gt;more&lt;/b&gt; &amp; win" in host.request("/rules").text
    assert offered(host) == ["kit.zip", "one.py"]
    assert download(host, "one.py") == (sensei.folder / "one.py").read_bytes()
    entries = zipfile.ZipFile(io.BytesIO(download(host, "kit.zip"))).infolist()
    assert {entry.filename: entry.external_attr >> 16 & 0o777 for entry in entries} == {
        "kit/main.py": 0o644, "kit/prüfe.sh": 0o755}
    assert host.request("/starters/bot.py").status == 404


def test_the_rules_flag_is_not_mistaken_for_the_games_option(sensei):
    assert "--set rules=VALUE" in sensei.refusal("ladder", "royale", "rush", "--rules", "arena")
    assert "cannot read arena" in sensei.refusal("ladder", "tetris", "greedy", "--rules", "arena",
                                                 status=1)
    assert not (sensei.folder / "sensei.db").exists()
