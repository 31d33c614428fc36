"""`connect` against a mock of the real server."""
import contextlib
import json
import signal
import socket
import sqlite3
import ssl
import subprocess
from pathlib import Path

import pytest

from harness import PATIENCE_S, plugin, processes_under, wait_until
from mock_codenjoy import CODE, UNHURRIED, Mock, finish, results
from serving import Server

NO_PENALTIES = {"late": 0, "overflows": 0, "resets": 0, "points": 0}


def emulate(sensei, bot, ticks, *options):
    """The lines of a trace, without its heading."""
    (sensei.folder / "emulated.db").unlink(missing_ok=True)
    sensei("run", "tetris", bot, "--seed-list", 7, "--set", f"ticks={ticks}", *UNHURRIED, *options,
           "--db", "emulated.db")
    lines = sensei("trace", 1, "--db", "emulated.db").stdout.splitlines()
    return [json.loads(line) for line in lines[1:]]


@pytest.fixture
def serve(sensei):
    """Starts a mock that deals the boards of a bot's game."""
    mocks = []

    def start(bot="greedy", ticks=40, options=(), **habits):
        mocks.append(Mock(emulate(sensei, bot, ticks, *options), **habits))
        return mocks[-1]
    yield start
    for mock in mocks:
        mock.stop()


def connect(sensei, mock, *more, bot="greedy", url=None, ticks=40, games=1):
    process = sensei.start("connect", bot, url or mock.url(), "--ticks", ticks, *UNHURRIED,
                           *(("--games", games) if games else ()), *more)
    mock.accept()
    return process


@pytest.mark.parametrize("screen_first", [True, False])
def test_games_have_the_points_that_the_server_gave(sensei, serve, screen_first):
    # This server pays more than the defaults, so a worked-out score would be wrong.
    mock = serve(ticks=200, options=("--set", "line2=777", "--set", "start-level=3"))
    mock.earlier_points = 5000
    process = connect(sensei, mock, "--name", "away", ticks=100, games=2)
    mock.deal(201, screen_first)
    printed = finish(sensei, process, mock)

    trace = mock.trace
    assert mock.replies == [line["cmd"] for line in trace[1:]] + [""]
    assert mock.peer.close_status == 1000
    assert mock.questions[0] == {"name": "getScreen", "allPlayersScreen": False, "room": "tetris",
                                 "players": ["demo1"], "game": "tetris", "gameName": "tetris"}
    assert [(game["seed"], game["source"], game["turns"], game["partial"])
            for game in sensei.json("games")] == [(None, "remote", 100, False)] * 2
    assert [(each["score"], each["score_worked_out"], each["penalties"])
            for each in results(sensei)] == [
        (trace[100]["score"], False, NO_PENALTIES),
        (trace[200]["score"] - trace[100]["score"], False, NO_PENALTIES)]
    [row] = sensei.json("standings", "away")
    assert (row["rank"], row["rating"], row["low"], row["high"], row["start_level"]) == (
        1, trace[200]["score"], None, None, 3)
    assert "first 200 ticks" in printed and "orked out" not in printed


@pytest.mark.parametrize("screen", [None, "empty", "silent"])
def test_without_a_score_it_is_worked_out_and_marked(sensei, serve, screen):
    mock = serve(ticks=150, screen=screen)
    process = connect(sensei, mock, ticks=150)
    mock.deal(151)
    assert "* Worked out from the boards" in finish(sensei, process, mock)
    [result] = results(sensei)
    assert (result["score"], result["score_worked_out"]) == (mock.trace[-1]["score"], True)
    assert result["measures"]["level"] == mock.trace[-1]["level"] > 1
    assert sensei.json("standings")[0]["score_worked_out"]
    assert "score worked out" in sensei("games").stdout
    with Server(sensei) as server:
        assert all("worked out" in server.page(path).text for path in ("/", "/games", "/games/1"))


@pytest.mark.parametrize("reply", ["DOWN", "DOWN ACT(0,0)"])
def test_overflows_and_resets_are_the_emulators(sensei, serve, reply):
    bot = f"dropper=cmd:python3 -u -c 'import sys\nfor _ in sys.stdin: print(\"{reply}\")'"
    mock = serve(bot, screen=None)
    process = connect(sensei, mock, bot=bot)
    mock.deal(41)
    finish(sensei, process, mock)
    emulated = sensei.json("games", "--db", "emulated.db")[0]["players"][0]
    assert emulated["penalties"] != NO_PENALTIES
    assert [(each["score"], each["penalties"]) for each in results(sensei)] == [
        (emulated["score"], emulated["penalties"])]


def test_boards_that_were_withheld_are_late_ticks(sensei, serve):
    idle = plugin("steady") + ":reply=UP"
    mock = serve(idle, screen=None)
    process = connect(sensei, mock, bot=idle, ticks=20, games=2)
    mock.deal(19)
    mock.tick += 3
    mock.deal(19)
    finish(sensei, process, mock)
    assert [each["penalties"]["late"] for each in results(sensei)] == [2, 1]
    assert sum(each["score"] for each in results(sensei)) == mock.trace[40]["score"]
    lines = [json.loads(line) for line in sensei("trace", 2).stdout.splitlines()]
    assert [line["board"] for line in lines[1:4]] == [None, None, mock.trace[22]["board"]]


def test_an_old_server(sensei, serve):
    mock = serve(ticks=150, player="ann+bot@example.com", screen="old", old_boards=True)
    process = connect(sensei, mock, url=mock.url() + "&gameName=tetris", ticks=150)
    mock.deal(151)
    assert "example.com" not in finish(sensei, process, mock)
    [result] = results(sensei)
    assert (result["score"], result["score_worked_out"]) == (mock.trace[-1]["score"], False)
    assert (result["measures"]["level"], result["measures"]["unexplained"]) == (
        mock.trace[-1]["level"], 0)
    assert sensei.json("standings")[0]["start_level"] is None
    first = json.loads(sensei("trace", 1, "--input", 0).stdout.splitlines()[0])
    assert first["layers"] == mock.trace[0]["board"]["layers"]


def test_a_control_url_a_name_a_room_and_a_proxy_variable(sensei, serve):
    mock = serve()
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))
        sensei.env["http_proxy"] = f"127.0.0.1:{proxy.getsockname()[1]}"
        url = f"ws://localhost:{mock.port}/codenjoy-contest/ws?user=demo1&code={CODE}"
        process = connect(sensei, mock, "--room", "finals", url=url)
        assert CODE not in Path(f"/proc/{process.pid}/cmdline").read_text()
        mock.deal(41)
        finish(sensei, process, mock)
    assert mock.questions[0]["room"] == "finals"
    assert results(sensei)[0]["score"] == mock.trace[-1]["score"]


def test_a_board_without_a_piece_or_in_fragments(sensei, serve):
    mock = serve(screen=None)
    process = connect(sensei, mock)
    mock.exchange("board=" + json.dumps({"futureFigures": [], "layers": ["." * 324]}))
    text = "board=" + json.dumps(mock.board(), indent=1, sort_keys=True)
    mock.peer.send(text[:100], final=False)
    mock.peer.send(text[100:], opcode=0)
    assert [*mock.replies, mock.peer.receive()] == ["", mock.trace[1]["cmd"]]
    mock.tick += 1
    mock.deal(40)
    finish(sensei, process, mock)
    assert results(sensei)[0]["score"] == mock.trace[-1]["score"]


def test_it_reconnects_into_the_same_game(sensei, serve):
    mock = serve()
    process = connect(sensei, mock)
    for status in (1000, 1001, None):
        mock.deal(10)
        mock.peer.close(status)
        mock.accept()
    mock.viewer.close()
    mock.viewer = None
    mock.deal(11)
    printed = finish(sensei, process, mock)
    for cause in ("status 1000", "status 1001", "the connection broke"):
        assert f"{cause}; trying again" in printed
    [result] = results(sensei)
    assert (result["score"], result["score_worked_out"], result["penalties"]) == (
        mock.trace[-1]["score"], False, NO_PENALTIES)


def test_through_a_silence_it_pings_and_then_connects_afresh(sensei, serve):
    mock = serve(screen=None)
    process = connect(sensei, mock, "--silence", 3, games=None)
    while mock.peer.receive() is None and mock.peer.pings == 0:
        mock.accept()
    mock.accept()
    process.send_signal(signal.SIGINT)
    assert "no board has come" in finish(sensei, process, status=130)
    assert sensei.json("tournaments") == []


def test_a_score_that_the_host_sets_back_is_no_loss(sensei, serve):
    mock = serve()
    mock.earlier_points = 900
    process = connect(sensei, mock)
    mock.deal(20)
    mock.earlier_points = -mock.trace[19]["score"]
    mock.deal(21)
    assert "set the score back" in finish(sensei, process, mock)
    assert results(sensei)[0]["score"] == mock.trace[-1]["score"]


def test_ctrl_c_stores_the_part_played_and_ranks_over_the_same_ticks(sensei, serve):
    mocks = [serve(ticks=60), serve(ticks=60), serve(ticks=60)]
    pairs = "".join(f"{name}=greedy {mock.url()}\n" for name, mock in zip("abc", mocks))
    (sensei.folder / "pairs.txt").write_text(pairs)
    process = sensei.start("connect", "--from", "pairs.txt", "--ticks", 25, *UNHURRIED)
    for mock, boards in zip(mocks, (58, 42, 5)):
        mock.accept()
        mock.deal(boards)
    process.send_signal(signal.SIGINT)
    assert "first 41 ticks" in finish(sensei, process, *mocks, status=130)
    assert sorted((game["players"][0]["bot"], game["turns"], game["partial"])
                  for game in sensei.json("games")) == [
        ("a", 7, True), ("a", 25, False), ("a", 25, False), ("b", 16, True), ("b", 25, False),
        ("c", 4, True)]
    points = mocks[0].trace[41]["score"]
    assert [(row["bot"], row["rank"], row["rating"], row["ticks"])
            for row in sensei.json("standings")] == [
        ("a", 1, points, 57), ("b", 1, points, 41), ("c", None, None, 4)]


def test_a_crashed_bot_is_restarted_and_every_board_answered(sensei, serve):
    mock = serve(plugin("steady") + ":reply=UP", screen=None)
    process = connect(sensei, mock, bot=plugin("segfault") + ":turn=9,reply=UP")
    mock.deal(41)
    assert "crashed at tick 9, and is restarted" in finish(sensei, process, mock)
    assert mock.replies == (["UP"] * 9 + [""]) * 4 + [""]
    [result] = results(sensei)
    assert (result["status"], result["fault_turn"], result["measures"]["restarts"]) == (
        "crashed", 9, 4)
    assert "SIGSEGV" in result["cause"]
    assert sensei("trace", 1, "--log", 0).stdout.count("was restarted") == 4
    assert "It gave no reply to tick 9" in sensei("debug", 1).stdout
    assert "the same (36 of 36)" in sensei("debug", 1, plugin("steady") + ":reply=UP").stdout


def test_a_bot_that_never_starts_leaves_no_board_unanswered(sensei, serve):
    mock = serve(plugin("steady") + ":reply=UP", screen=None)
    process = connect(sensei, mock, "--set", "turn-ms=20", "--set", "startup-ms=3600000",
                      bot="cmd:sleep 3600", games=None)
    mock.deal(5)
    process.send_signal(signal.SIGINT)
    finish(sensei, process, mock, status=130)
    assert mock.replies == [""] * 5


def test_a_reply_goes_out_as_valid_text(sensei, serve):
    mock = serve(plugin("steady"), screen=None)
    (sensei.folder / "raw.py").write_text(
        "import os, sys\nfor _ in sys.stdin: os.write(1, b'\\xff\\0\\xc3\\xa9DOWN\\n')\n")
    process = connect(sensei, mock, bot="./raw.py", ticks=1)
    mock.deal(2)
    finish(sensei, process, mock)
    assert mock.replies == ["??éDOWN", ""]


def test_play_goes_on_while_the_database_is_locked(sensei, serve):
    mock = serve()
    process = connect(sensei, mock, ticks=10, games=4)
    with contextlib.closing(sqlite3.connect(sensei.db, timeout=PATIENCE_S)) as other:
        other.execute("BEGIN IMMEDIATE")
        mock.deal(41)
    finish(sensei, process, mock)
    assert sum(each["score"] for each in results(sensei)) == mock.trace[-1]["score"]


def test_the_last_tick_needs_no_board_after_it(sensei, serve):
    mock = serve(screen=None)
    process = connect(sensei, mock, "--set", "turn-ms=1", bot=plugin("steady"), ticks=1)
    mock.deal(1)
    finish(sensei, process, mock)
    assert [(game["turns"], game["partial"]) for game in sensei.json("games")] == [(1, False)]


def test_stored_boards_can_be_traced_and_debugged_but_not_verified(sensei, serve):
    mock = serve()
    process = connect(sensei, mock)
    mock.deal(41)
    finish(sensei, process, mock)
    trace = sensei("trace", 1).stdout
    assert [json.loads(line) for line in trace.splitlines()[1:]] == [
        {key: value for key, value in line.items() if key != "level"} for line in mock.trace]
    assert "the replies are the same (40 of 40)" in sensei("debug", 1).stdout
    assert "no seed" in sensei("verify", "-", input=trace, status=1).stdout
    assert "played live" in sensei.refusal("resume")
    assert "exists" in sensei.refusal("connect", "greedy", mock.url(), "--name", "tetris-1")


def test_a_wrong_code_is_named_and_the_others_play_on(sensei, serve):
    mock, other = serve(), serve()
    other.code = "1"
    process = connect(sensei, mock, "random", other.url())
    mock.deal(41)
    printed = finish(sensei, process, mock, status=1)
    assert f"random: cannot play on 127.0.0.1:{other.port}: wrong code" in printed
    assert sum("code=" in target for target in other.targets) == 1
    assert [(row["bot"], row["rank"]) for row in sensei.json("standings")] == [
        ("greedy", 1), ("random", None)]


def test_a_code_that_stops_working_ends_play_and_keeps_it(sensei, serve):
    mock = serve(screen=None)
    process = connect(sensei, mock)
    mock.deal(11)
    mock.code = "1"
    mock.peer.close(1001)
    assert "wrong code" in finish(sensei, process, status=1)
    assert [(game["turns"], game["partial"]) for game in sensei.json("games")] == [(10, True)]
    assert "partial" in sensei("games").stdout
    assert "Points lost" in sensei("standings").stdout


def test_a_refused_connection_and_a_wrong_path_are_named(sensei, serve):
    mock = serve()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = mock.url().replace(f":{mock.port}/", f":{closed.getsockname()[1]}/")
        process = sensei.start("connect", "greedy", url, "random",
                               mock.url().replace("codenjoy-contest", "other"))
        printed = finish(sensei, process, status=1)
    assert "the connection was refused" in printed and "HTTP 404" in printed
    assert sensei.json("tournaments") == []


@pytest.mark.parametrize("message", [
    "board=☼☼☼☼☼ ☺☼☼  ☼☼☼☼☼", 'board={"layers":["╔═══┐║..│"],"offset":{"x":0,"y":0}}',
    f"figure=O&x=4&y=20&glass=&code={CODE}",
    'board={"layers":["....."],"futureFigures":[],"currentFigureType":"O",'
    '"currentFigurePoint":{"x":1,"y":1}}'])
def test_a_board_that_is_not_tetris_is_named(sensei, serve, message):
    mock = serve(screen=None)
    process = connect(sensei, mock)
    mock.peer.send(message)
    assert "not Tetris; for another game, give --game NAME" in finish(
        sensei, process, mock, status=1)


def self_signed(folder, name):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-days", "2", "-subj", "/CN=mock",
                    "-addext", f"subjectAltName={name}", "-keyout", "key.pem", "-out", "cert.pem"],
                   cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return context


@pytest.mark.parametrize("name, is_trusted, flags, is_accepted", [
    ("IP:127.0.0.1", False, (), False),
    ("IP:127.0.0.1", True, (), True),
    ("DNS:other.invalid", True, (), False),
    ("DNS:other.invalid", False, ("--insecure",), True)])
def test_a_certificate_is_verified_unless_waived(sensei, serve, name, is_trusted, flags,
                                                 is_accepted):
    mock = serve(tls=self_signed(sensei.folder, name))
    if is_trusted:
        sensei.env["SSL_CERT_FILE"] = str(sensei.folder / "cert.pem")
    if is_accepted:
        process = connect(sensei, mock, *flags)
        mock.deal(41)
        finish(sensei, process, mock)
        assert results(sensei)[0]["score"] == mock.trace[-1]["score"]
    else:
        process = sensei.start("connect", "greedy", mock.url())
        assert "certificate" in finish(sensei, process, status=1)
        assert mock.targets == []


@pytest.mark.parametrize("words, cause", [
    (("URL", "greedy"), "the order is BOT URL"),
    (("greedy", "URL", "random"), "come in pairs"),
    (("tetris", "greedy", "URL"), "takes no game"),
    (("greedy", "URL", "random", "URL"), "each bot needs its own"),
    (("--from", "URL"), "code=xxx"),
    (("greedy", "http://127.0.0.1:1/"), "(.../board/player/ID?code=...)"),
    ((), "give BOT URL")])
def test_a_typo_is_explained_without_the_code(sensei, words, cause):
    url = f"http://127.0.0.1:1/codenjoy-contest/board/player/a?code={CODE}"
    process = sensei.start("connect", *(url if word == "URL" else word for word in words))
    err = process.communicate(timeout=PATIENCE_S)[1]
    assert process.returncode in (1, 2) and cause in err and CODE not in err
    assert not sensei.db.exists()


def test_a_session_cannot_be_deleted_and_outlasts_its_database(sensei, serve):
    mock = serve()
    process = connect(sensei, mock, "--name", "away", ticks=20, games=2)
    assert "sensei connect" in sensei.refusal("delete", "away", "--yes", status=1)
    sensei.db.unlink()
    mock.deal(41)
    assert "everything is kept in" in finish(sensei, process, mock, status=1)
    sensei("merge", *sensei.folder.glob("rescued-*.db"))
    assert [game["turns"] for game in sensei.json("games")] == [20, 20]


def test_it_stops_when_its_games_can_never_be_stored(sensei, serve):
    mock = serve()
    process = connect(sensei, mock, ticks=2, games=None)
    sensei.sql("DELETE FROM tournament")
    mock.deal(3)
    assert "has been deleted" in finish(sensei, process, mock, status=1)


def test_games_that_wait_for_the_database_keep_no_process(sensei, serve):
    copies = sensei.folder / "copies"
    copies.mkdir()
    sensei.env["TMPDIR"] = str(copies)
    mock = serve()
    process = connect(sensei, mock, ticks=2, games=None)
    with contextlib.closing(sqlite3.connect(sensei.db, timeout=PATIENCE_S,
                                            isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        mock.deal(21)
        wait_until(lambda: len(processes_under(copies)) <= 1)
    wait_until(lambda: sensei.stored_games() == 10)
    process.send_signal(signal.SIGINT)
    finish(sensei, process, mock, status=130)
