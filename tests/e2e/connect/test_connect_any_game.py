"""`connect --game`, against a mock of a game that sensei has no rules for."""
import json
import os
import re
import signal
import sys
import zlib

import pytest

from harness import wait_until
from mock_codenjoy import CODE, UNHURRIED, finish, results
from mock_field import Field
from serving import Server

# Each of these paces its row: four steps right, and four left.
PACING = ["RIGHT"] * 4 + ["LEFT"] * 4
PLUGIN = r"""#include <sensei/bot.h>
#include <stdio.h>
#include <time.h>
static int count;
static size_t turn(void *state, const char *input, size_t length, char *reply, size_t capacity)
{
    printf("%zu bytes\n", length);
    if (strstr(input, "slow"))
        nanosleep(&(struct timespec){1, 0}, NULL);
    return (size_t)snprintf(reply, capacity, count++ % 8 < 4 ? "RIGHT" : "LEFT");
}
SENSEI_BOT = {SENSEI_BOT_HEAD, "miners", NULL, NULL, turn, NULL};
"""
COMMAND = """import sys, zlib
for count, line in enumerate(sys.stdin.buffer):
    print(count, zlib.crc32(line), file=sys.stderr, flush=True)
    assert b"fatal" not in line
    print("RIGHT" if count % 8 < 4 else "LEFT", flush=True)
"""
CLIENT = """import itertools, websocket
connection = websocket.create_connection("ws://127.0.0.1:1/codenjoy-contest/ws?user=a&code=1")
for count in itertools.count():
    board = connection.recv().removeprefix("board=")
    assert len(board) == 49 and "☺" in board
    connection.send("RIGHT" if count % 8 < 4 else "LEFT")
"""


@pytest.fixture
def serve(sensei):
    for name, text in (("plugged.c", PLUGIN), ("piped.py", COMMAND), ("dialled.py", CLIENT)):
        (sensei.folder / name).write_text(text)
    fields = []

    def start(players=("ann", "bob"), **habits):
        fields.append(Field(list(players), **habits))
        return fields[-1]
    yield start
    for field in fields:
        field.stop()


def connect(sensei, field, *more, bot="./piped.py", game="miners", ticks=12, games=1):
    process = sensei.start("connect", bot, field.url(), "--game", game, "--ticks", ticks,
                           *UNHURRIED, *(("--games", games) if games else ()), *more)
    field.accept()
    return process


def trace(sensei, game_id):
    return [json.loads(line) for line in sensei("trace", game_id).stdout.splitlines()[1:]]


def test_a_plugin_a_command_and_a_client_share_a_field(sensei, serve):
    # This Python has websocket-client.
    sensei.env["PATH"] = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    field = serve(("plugged", "piped", "dialled", "stranger"), screen="object")
    process = sensei.start("connect", "./plugged.c", field.url("plugged"), "./piped.py",
                           field.url("piped"), "./dialled.py", field.url("dialled"),
                           "--game", "miners", "--ticks", 10, "--games", 2, *UNHURRIED)
    field.accept(3)
    field.tick(21)
    printed = finish(sensei, process, field)

    assert "first 20 ticks" in printed and "level" not in printed and "Warning" not in printed
    ranked = ["dialled", "plugged", "piped"]
    assert [(row["bot"], row["rank"], row["rating"]) for row in sensei.json("standings")] == [
        (bot, rank, field.gain(bot)) for bot, rank in zip(ranked, (1, 1, 3))]
    for bot in ranked:  # one process played both games
        assert field.replies[bot] == (PACING * 3)[:20] + [""]
    games = sensei.json("games")
    assert len(games) == 6
    for bot in ranked:
        for first, game in zip((0, 10), (g for g in games if g["players"][0]["bot"] == bot)):
            lines = trace(sensei, game["id"])
            assert [line["board"] for line in lines] == field.boards[bot][first:first + 11]
            assert [line["score"] for line in lines] == [
                field.gain(bot, first, first + tick) for tick in range(11)]
            assert game["players"][0]["score"] == lines[-1]["score"]
    with Server(sensei) as server:
        text = server.page("/compare", a="piped", b="plugged").text
        shared = server.json("/compare", a="piped", b="plugged")["shared"]
    assert "no interval" in text and "sensei compare" not in text and "seed" not in text.lower()
    assert (shared["low"], shared["high"], shared["paired"]) == (None, None, False)
    first = next(game for game in games if game["players"][0]["bot"] == "dialled")
    assert first["players"][0]["penalties"] == {"late": 0, "points": 6}
    assert "the replies are the same (10 of 10)" in sensei("debug", first["id"]).stdout


def test_a_session_is_stored_as_it_goes_and_shown_everywhere(sensei, serve):
    field = serve()
    process = connect(sensei, field, "--name", "away", ticks=8, games=None)
    field.tick(20)
    wait_until(lambda: sensei.stored_games() == 2)
    with Server(sensei) as server:
        assert "Points gained" in server.page("/").text and "level" not in server.page("/").text
        for path in ("/tournaments/away", "/games", "/bots", "/bots/piped"):
            assert "piped" in server.page(path).text
        assert "/games/2" in server.page("/games/1").links
        assert "/games/1" in server.page("/games/2").links
        frames = server.json("/games/2/frames/0")
        assert [turn["frame"] for turn in frames] == [
            {"board": field.boards["ann"][tick], "score": field.gain("ann", 8, tick)}
            for tick in range(8, 17)]
        # The bot's own count goes on, and each game has the log of its own ticks.
        assert [turn["plays"][0]["log"].split()[0] for turn in frames[:-1]] == [
            str(tick) for tick in range(8, 16)]
        assert server.json("/games/1/outline")["players"][0]["penalties"][0]["counts"] == {
            "points": 2}
    process.send_signal(signal.SIGINT)
    finish(sensei, process, field, status=130)
    assert [(game["turns"], game["partial"]) for game in sensei.json("games")] == [
        (8, False), (8, False), (3, True)]
    assert all(each["peak_memory_kb"] > 0 for each in results(sensei))
    assert "piped" in sensei("bots", "--game", "miners").stdout
    assert "it plays miners, not tetris" in sensei.refusal("connect", "piped", field.url())
    assert "no seed" in sensei("verify", "-", input=sensei("trace", 1).stdout, status=1).stdout
    sensei("export", "site", "away")
    assert "frames/0" in next((sensei.folder / "site").rglob("*1.html")).read_text()
    sensei("merge", sensei.db, "--db", "other.db")
    assert sensei("trace", 3, "--db", "other.db").stdout == sensei("trace", 3).stdout
    assert sensei.json("standings", "--db", "other.db")[0]["rating"] == field.gain("ann")


@pytest.mark.parametrize("wrap", [
    lambda cells: {"layers": [cells], "offset": {"x": 0, "y": 1.50}, "note": "</script>\\"},
    lambda cells: f'\t"{cells[:20]}\r\n{cells[20:]}\t',
    lambda cells: cells * 1000], ids=["json", "odd", "large"])
def test_any_board_reaches_the_bot_as_it_came(sensei, serve, wrap):
    field = serve(wrap=wrap)
    process = connect(sensei, field, ticks=5)
    field.tick(6)
    finish(sensei, process, field)
    boards = [board.replace("\r\n", "") for board in field.boards["ann"]]
    assert [line["board"] for line in trace(sensei, 1)] == boards
    assert [int(line.split()[-1]) for line in sensei("trace", 1, "--log", 0).stdout.splitlines()
            ] == [zlib.crc32(f"{board}\n".encode()) for board in boards[:5]]
    assert results(sensei)[0]["score"] == field.gain("ann")
    assert "the replies are the same (5 of 5)" in sensei("debug", 1).stdout


def test_the_score_may_be_in_another_players_entry(sensei, serve):
    field = serve(screen="shared")
    process = connect(sensei, field, ticks=10)
    field.tick(11)
    finish(sensei, process, field)
    assert results(sensei)[0]["score"] == field.gain("ann") > 0


@pytest.mark.parametrize("losers, is_loss", [(["ann"], True), (["ann", "bob"], False)])
def test_a_fall_to_zero_is_a_loss_unless_the_whole_field_has_it(sensei, serve, losers, is_loss):
    field = serve()
    process = connect(sensei, field)
    field.tick(2)
    field.scores.update(dict.fromkeys(losers, 0))
    field.tick(11)
    assert ("set the score back" in finish(sensei, process, field)) != is_loss
    assert results(sensei)[0]["score"] == field.gain("ann") + (0 if is_loss else 105)


def test_a_crash_and_a_broken_connection_cost_no_points(sensei, serve):
    field = serve()
    process = connect(sensei, field)
    field.tick(3)
    field.wrap = lambda cells: "fatal"
    field.tick()
    field.wrap = lambda cells: cells
    field.tick(3)
    field.peers["ann"].close(1001)
    field.accept()
    field.tick(6)
    assert "crashed at tick 3, and is restarted" in finish(sensei, process, field)
    assert field.replies["ann"] == PACING[:3] + [""] + PACING + [""]
    [result] = results(sensei)
    assert (result["score"], result["status"], result["measures"]["restarts"]) == (
        field.gain("ann"), "crashed", 1)


def test_the_clock_shows_late_ticks(sensei, serve):
    field = serve(wrap=lambda cells: "slow")
    process = connect(sensei, field, "--set", "turn-ms=400", bot="./plugged.c", games=None,
                      ticks=1000)
    field.wrap = lambda cells: cells
    while not any(field.replies["ann"]):  # until it has started
        field.tick()
    field.wrap = lambda cells: "slow"
    field.tick()
    field.wrap = lambda cells: cells
    field.tick()
    process.send_signal(signal.SIGINT)
    finish(sensei, process, field, status=130)
    [result] = results(sensei)
    withheld = [line for line in trace(sensei, 1) if line["board"] is None]
    assert result["penalties"]["late"] == len(withheld) >= 2
    with Server(sensei) as server:
        frame = server.json("/games/1/frames/0")[-2]["frame"]
    assert (frame["board"], frame["withheld"]) == ("slow", True)


def test_a_misspelt_game_has_no_score_and_no_rank(sensei, serve):
    field = serve()
    process = connect(sensei, field, game="minres")
    field.tick(13)
    printed = finish(sensei, process, field)
    assert "in the room 'minres'; check the spelling of --game" in printed
    [row] = sensei.json("standings")
    assert (row["rank"], row["rating"], row["provisional"]) == (None, None, False)
    [result] = results(sensei)
    assert (result["measures"]["unscored"], result["score_worked_out"]) == (12, False)
    assert "no score for 12 of its ticks" in result["warning"]


def test_the_servers_name_for_the_game_is_told(sensei, serve):
    field = serve(room="finals")
    process = connect(sensei, field, "--room", "finals", game="tetirs")
    field.tick(13)
    printed = finish(sensei, process, field)
    assert "the server calls this game 'miners'" in printed and "did you mean 'tetris'" in printed
    assert results(sensei)[0]["score"] == field.gain("ann")


@pytest.mark.parametrize("message", ["hello", "board=" + "☼" * 50000], ids=["other", "huge"])
def test_what_is_no_board_is_named(sensei, serve, message):
    field = serve(screen=None)
    process = connect(sensei, field)
    field.peers["ann"].send(message)
    assert "no board, or a board of over" in finish(sensei, process, field, status=1)


@pytest.mark.parametrize("words, cause", [
    (("./piped.py", "URL", "--game", "royale"), "is not a Codenjoy game"),
    (("./plugged.c", "URL", "--game", "Tetris"), "it plays miners, not tetris"),
    (("./piped.py", "URL", "--game", "../x"), "a game's name"),
    (("./piped.py", "URL", "--game", "miners", "--set", "size=9"), "miners has no option 'size'"),
    (("miners", "./piped.py", "URL"), "--game NAME"),
    (("./plugged.c", "URL"), "it plays miners, not tetris"),
    (("greedy", "URL", "--game", "miners"), "it plays tetris, not miners")])
def test_a_wrong_game_is_explained(sensei, serve, words, cause):
    url = f"http://127.0.0.1:1/codenjoy-contest/board/player/a?code={CODE}"
    assert cause in sensei.refusal("connect", *(url if word == "URL" else word for word in words))
    assert not sensei.db.exists()


def test_a_referee_of_the_same_name_shares_the_bots_and_no_results(sensei, serve):
    sensei("referee", "miners", "cmd:sh -c 'echo go | $0 | wc -l' {P1}")
    field = serve()
    process = sensei.start("connect", "./piped.py", field.url("ann"), "twin=./piped.py",
                           field.url("bob"), "--game", "miners", "--name", "away", "--ticks", 2,
                           "--games", 2, *UNHURRIED)
    field.accept(2)
    field.tick(5)
    finish(sensei, process, field)
    sensei("run", "miners", "piped", "twin", "--name", "home", "--seeds", 1,
           "--set", "first-turn-ms=60000")
    assert sensei.sql("SELECT count(*) FROM version") == [(2,)]
    assert [row["rating"] for row in sensei.json("standings", "home")] == [1, 1]
    assert {row["bot"]: row["rating"] for row in sensei.json("standings", "away")} == {
        "piped": field.gain("ann", 0, 4), "twin": field.gain("bob", 0, 4)}
    with Server(sensei) as server:
        # The session has more games, but says less.
        assert server.json("/compare", a="piped", b="twin")["ground"]["a_tournament"] == "home"
        for path in ("/games", "/bots/piped"):
            assert {"home", "away"} <= set(re.findall("home|away", server.page(path).text))
