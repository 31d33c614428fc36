"""A ladder's final, and its result wherever it is shown."""
import csv
import io
import signal
from pathlib import Path

import pytest

from handing_in import hand_in
from harness import bundled, plugin, wait_until
from hosting import text_of
from ladders import AMPLE_TIME, read_until

TETRIS = ("tetris", "--name", "Cup", "--set", "ticks=30", *AMPLE_TIME)
PASSED = "2020-01-15 18:00"
# Each seat's score is the first line that its bot prints.
REFEREE = 'shift\nfor player; do echo | "$player" | head -n 1; done\n'


def enter(cup, name, game, bot):
    player = cup.join(name)
    hand_in(player, {"bot.so": Path(bundled(game, bot)).read_bytes()})
    return player


def places(final):
    return [(place["rank"], place["name"], place["in_final"]) for place in final["places"]]


def test_the_best_play_a_final_whose_result_is_shown_everywhere(sensei, ladder):
    cup = ladder(*TETRIS, "greedy")
    ann, *_ = [enter(cup, name, "tetris", bot)
               for name, bot in (("Ann", "greedy"), ("=Bob", "greedy"), ("Cy", "random"))]
    cup.join("Dee")
    cup.act("final-size", players=2, games=6)
    pages = cup.request("/tournaments/Cup").text + cup.private("/host")
    assert "the 2 best players" in text_of(pages)
    cup.act("close")
    final = cup.await_final()
    assert sorted(places(final)) == [(1, "=Bob", True), (1, "Ann", True), (3, "Cy", False)]
    assert (final["games"], final["seeds"]) == (12, 6)
    assert sensei.sql("SELECT count(DISTINCT tournament_id) FROM game GROUP BY seed"
                      " ORDER BY 1 DESC LIMIT 1") == [(1,)]
    lines = csv.DictReader(io.StringIO(cup.private("/host/results.csv").lstrip("\ufeff")))
    assert sorted((line["name"], line["rank"], line["email"] != "") for line in lines) == [
        ("'=Bob", "1", True), ("Ann", "1", True), ("Cy", "3", True), ("Dee", "", True),
        ("greedy", "", False)]
    # The ladder is marked as the latest within a millisecond of its final's start.
    sensei.sql("UPDATE tournament SET started_at = (SELECT max(started_at) FROM tournament)")
    assert 'class="podium' in cup.request("/").text and "Cy" in sensei("standings").stdout

    cup.act("remove", player=ann.id)
    assert [(step["rank"], step["name"]) for step in cup.json("/api/projector")["final"]["podium"]
            ] == [(1, "=Bob"), (2, "Cy")]
    cup.stop()
    assert [(row["rank"], row["player"]) for row in sensei.json("standings")] == [
        (1, "=Bob"), (2, "Cy"), (None, None)]
    assert "The result, by 'Cup final'" in sensei("standings").stdout
    sensei("export", "site")
    page = (sensei.folder / "site" / "index.html").read_text()
    assert 'aria-label="Podium"' in page and "example.org" not in page


def test_a_final_survives_a_kill_and_a_removal_but_not_reopening(sensei, ladder):
    cup = ladder(*TETRIS)
    ann, _ = (enter(cup, name, "tetris", "random") for name in ("Ann", "Bob"))
    cup.act("final-size", players=2, games=100000)
    cup.act("close")
    wait_until(lambda: cup.final()["games"])
    cup.act("pause")
    cup.restart(signal.SIGKILL)
    cup.act("remove", player=ann.id)
    stopped = cup.final()
    assert (stopped["state"], places(stopped)) == ("playing", [(None, "Bob", True)])
    cup.act("resume")
    wait_until(lambda: cup.final()["games"] > stopped["games"])

    cup.act("reopen")
    assert (cup.final()["state"], cup.final()["places"]) == ("open", [])
    cup.act("final-size", players=2, games=1)
    cup.act("close")
    final = cup.await_final()
    assert (final["tournament"], places(final)) == ("Cup final 2", [(1, "Bob", True)])


def test_a_house_bot_fills_a_seat_but_takes_no_place(ladder):
    cup = ladder("royale", *AMPLE_TIME)
    cup.act("close")
    assert cup.await_final()["podium"] == []
    cup.act("reopen")
    enter(cup, "Ann", "royale", "idle")
    cup.act("close")
    assert places(cup.await_final()) == [(1, "Ann", False)]
    cup.act("reopen")
    cup.act("house-bot", bot="rush")
    cup.act("final-size", players=2, games=4)
    cup.act("close")
    final = cup.await_final()
    assert (places(final), final["games"]) == ([(1, "Ann", True)], 4)


@pytest.mark.parametrize("seats", [1, 3])
def test_without_pages_the_command_ends_with_the_result(sensei, seats):
    (sensei.folder / "referee.sh").write_text(REFEREE)
    sensei("referee", "golf", "cmd:sh referee.sh {SEED} {PLAYERS}", "--seats", seats,
           "--lower-is-better")
    bots = [f"{name}=cmd:sed -u s/^/{strokes}/"
            for name, strokes in (("hi", 9), ("lo", 2), ("mid", 5))]
    sensei("ladder", "golf", *bots[:max(seats, 2)], "--games", 1)
    sensei.sql("UPDATE ladder SET final_games = 5")
    rows = sensei.json("ladder", "golf", "--closes", PASSED)
    assert [row["bot"] for row in rows] == (["lo", "hi"] if seats == 1 else ["lo", "mid", "hi"])
    assert sensei.sql("SELECT DISTINCT games FROM totals WHERE tournament = 'golf-ladder final'"
                      ) == [(5 if seats == 1 else 6,)]
    played = sensei.stored_games()
    assert "The result" in sensei("ladder", "golf", "--closes", PASSED).stdout
    assert sensei.stored_games() == played


def test_a_final_that_fails_says_so_and_goes_on_later(sensei, ladder):
    (sensei.folder / "referee.sh").write_text("test -e broken && exit 1\n" + REFEREE)
    sensei("referee", "golf", "cmd:sh referee.sh {SEED} {PLAYERS}", "--seats", 1)
    sensei("ladder", "golf", "one=cmd:sed -u s/^/1/", "--games", 40)
    (sensei.folder / "broken").touch()
    cup = ladder("golf")
    cup.act("final-size", players=2, games=2)
    cup.act("close")
    assert "referee" in wait_until(lambda: cup.controls()["final_problem"])
    assert "no fault of the bots" in cup.request("/projector").text
    (sensei.folder / "broken").unlink()
    assert places(cup.await_final()) == [(1, "one", True)]
    read_until(cup.process, "the final is over")
    cup.act("reopen")
    cup.act("close")
    read_until(cup.process, "the final is over")


def test_the_final_starts_without_a_version_whose_games_alone_keep_failing(sensei):
    ladder = ("ladder", "tetris", "--set", "ticks=1", *AMPLE_TIME)
    sensei(*ladder, "random", f"lost={plugin('echo')}", "--games", 2)
    sensei.sql("DELETE FROM version_file WHERE path = 'echo.so'")
    sensei.sql("UPDATE ladder SET final_games = 1")
    told = sensei(*ladder, "--closes", PASSED)
    assert "the final waits for lost@1" in told.stderr and "lost@1 has no place" in told.stdout
    played = sensei.stored_games()
    assert [(row["rank"], row["bot"]) for row in sensei.json(*ladder)] == [
        (1, "random"), (None, "lost")]
    sensei("export", "site", "--replays", 1)
    assert "kept failing: lost @1" in text_of((sensei.folder / "site/index.html").read_text())
    assert sensei.stored_games() == played
