"""seeds.py NAME FOLDER: writes a fuzz target's first inputs, from the traces and the other tests.

Each target's opening comment gives the layout of its input; texts are parted by a NUL.
"""
import ast
import gzip
import io
import json
import random
import re
import struct
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parent.parent
FRAME_REPLY = 0x5E04
PAGE_DATA = '{"name":"<a>\'&","n":0.25,"at":"2026-01-02T03:04","rows":[{"n":1},{"n":-2e9}]}'
LITERAL = re.compile(rb'"(?:[^"\\\n]|\\[\\"nrt]|\\x[0-9a-fA-F]{2})+"')
FILTER_NAME = re.compile(r'\{"(\w+)", \.of_')

Trace = list[dict[str, Any]]


def traces(game: str, lines: int) -> Iterator[Trace]:
    for path in sorted((TESTS / "fixtures/traces" / game).glob("*.gz")):
        yield [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()[:lines]]


def files(*patterns: str) -> list[bytes]:
    matches = [sorted(TESTS.glob(pattern)) for pattern in patterns]
    assert all(matches), f"one of {patterns} matches no file"
    return [path.read_bytes() for paths in matches for path in paths]


def literals(*patterns: str) -> list[bytes]:
    """The texts in double quotes in these tests."""
    found = LITERAL.findall(b"\n".join(files(*patterns)))
    return [ast.literal_eval("b" + text.decode("ascii", "ignore")) for text in found]


def joined(texts: Iterable[str]) -> bytes:
    return "\0".join(texts).encode(errors="replace")


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def replies(trace: Trace, seats: slice = slice(None)) -> list[str]:
    turns = [line["cmd"] for line in trace[2:]]
    return [reply or "" for turn in turns
            for reply in (turn[seats] if isinstance(turn, list) else [turn])]


def moves(trace: Trace) -> bytes:
    texts = [joined([reply])[:100] for reply in replies(trace, slice(1))]
    return b"".join(bytes([2 + len(text)]) + text for text in texts)


def league(trace: Trace) -> bytes:
    options = trace[0]["options"]
    return bytes([options.get("league", 4) - 1 + 4 * (options.get("rules") == "arena")])


def stored_frames(trace: Trace) -> bytes:
    lines = "".join(f"{compact(line['board'])}\t{{}}\t{line['score']} 0 1\n" for line in trace[1:])
    return bytes([len(trace) - 2]) + joined([lines, "0\thello\n1\tagain\n", ""]) + moves(trace)


def conversation(trace: Trace) -> bytes:
    return b"".join(joined([f"board={compact(line['board'])}", reply, "\0"])
                    for line, reply in zip(trace[1:], replies(trace)))


def frames(trace: Trace) -> bytes:
    texts = [joined([reply]) for reply in replies(trace)]
    return b"".join(struct.pack("II", FRAME_REPLY, len(text)) + text for text in texts)


def journal(trace: Trace) -> bytes:
    """A reply, a late tick and a crash in each tick."""
    texts = [joined([reply])[:100] for reply in replies(trace)]
    return b"".join(b"\1\2\x85\1%c%s\2\1\3\3\0\2no\0" % (len(text), text) for text in texts)


def screen_requests() -> list[bytes]:
    return [joined(["Zoë", compact({"name": "getScreen", "allPlayersScreen": not count,
                                    "players": [f"p{n}" for n in range(count)], key: "tetris"})])
            for count in (0, 3, 32, 33) for key in ("room", "game", "gameName")]


def event_days() -> list[bytes]:
    """Each has the same start, and then the host's actions in another order."""
    start = [*(f"register&name={name}" for name in "ABC"), "warm-up", "tick",
             "start-round&ticks=5&size=4", "tick&reply=down", "tick&reply=left,down"]
    actions = [*start, *start[-3:], "restart", "resume", "resume", "pause", "configure&line1=7",
               "extend&ticks=2", "stop-round", "void&round=1", "restore&round=1", "replay&round=1",
               "cut&top=1", "undo-cut", "scoring&by=sum", "end", "reopen", "remove&player=0",
               "registration&state=closed", "join-code&join_code=x", "rename&player=1&name=D",
               "new-link&player=2", "erase-emails", "revoke-links", "start-final&seeds=1"]
    return [joined(f"action={form}" for form in start + random.Random(day).sample(actions, 20))
            for day in range(100)]


def engine_logs() -> list[bytes]:
    game = {"scores": {"0": -1, "1": 27}, "uinput": ["seed=-7\n"],
            "outputs": {"0": [None, "xyzzy\n", None, ""], "1": [None, None, "WAIT\n", None]},
            "summaries": ["", None, "¤RED¤$0: disqualified!§RED§\n", "Tie!"],
            "tooltips": [{"turn": 2, "text": "$0 Unknown command: xyzzy", "event": 0}]}
    failed = {"scores": {}, "failCause": "java.lang.Error\n\tat Game"}
    return [b"\1" + joined(["Unknown", compact(log)]) for log in (game, failed)]


def templates() -> list[bytes]:
    names = FILTER_NAME.findall((TESTS.parent / "web/template/template_filters.c").read_text())
    pages = literals("**/template_test.c") + files("../web/templates/parts/*.html")
    pages += [joined([f"{{{{{key}|{name}}}}}"]) for name in names for key in ("name", "n", "at")]
    pages.append(b"{{<layout}}{{$body}}{{#rows}}{{n}}{{@number}}{{/rows}}{{/body}}{{/layout}}")
    return [PAGE_DATA.encode() + b"\0" + page for page in pages]


def archives() -> Iterator[bytes]:
    bot = {"my/play.py": b"import lib", "my/lib/a.py": b"", "./my/.hidden": b"x"}
    for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
        zipped = io.BytesIO()
        with zipfile.ZipFile(zipped, "w", method) as archive:
            for name, content in bot.items():
                archive.writestr(name, content)
        yield b"my.zip\0" + zipped.getvalue()
    tarred = io.BytesIO()
    with tarfile.open(fileobj=tarred, mode="w") as tar:
        for name in bot:
            tar.addfile(tarfile.TarInfo(name))
    yield b"my.tar\0" + tarred.getvalue()
    yield b"my.tgz\0" + gzip.compress(tarred.getvalue())


def library() -> bytes:
    """An ELF header, a table of names, and the headers of the dynamic symbols and of that table."""
    names = b"\0libc.so.6\0__asan_init\0libtsan.so.2\0"
    header = struct.pack("40sQ10xHH2x", b"\x7fELF", 64 + len(names), 64, 2)
    return header + names + struct.pack("4xI32xI20x24xQQ24x", 11, 1, 64, len(names))


SEEDS: dict[str, Callable[[], list[bytes]]] = {
    "board_url": lambda: literals("**/connect_client_test.c") + [
        b"# bots\nbeam, 'https://[::1]:8/codenjoy-contest/board/player/a%40b?code=12' # ours\r\n"],
    "bot_config": lambda: [
        b'{"build": "make", "run": "./bot --fast"}', b'{"run": "gold.cpp",}',
        b'{"parameters": {"depth": {"default": 3, "min": 1, "max": 9}, "w": {"default": -1.5e0},'
        b' "style": {"default": "a\\"b", "help": "How"}}}'],
    "bot_folder": lambda: [
        b"bot/__main__.py\0from .io import go\0bot/io.py\0input()\0merge.py\0open(a)",
        b'src/a.cpp\0#include "b.h"\nint main() {}\0src/b.h\0cin\0tests/main.go\0func main()',
        b'package.json\0{"scripts": {"start": "node a.js"}}\0a.js\0require("ws")'],
    "bot_name": lambda: literals("**/bot_spec_test.c", "**/test_versions.py"),
    "bot_source": lambda: files("bots/programs/*", "bots/commands/*") + [
        b'[package]\nname = "a-b"\n[features]\ndefault = [\n"x"]\n[dependencies]\nc = {path = "c"}',
        b"module example.org/a\ngo 1.22.1\n",
        b'<ProjectReference Include="..\\b\\B.csproj"/><Compile Remove="**/*.cs"/>',
        b"\xca\xfe\xba\xbe\0\0\0\x37\0\x03\x01\0\x03Bot\x07\0\x01"],
    "cgroups": lambda: [b"0::/a/b\n\0" b"30 24 0:26 / /c rw shared:4 - cgroup2 none rw\n",
                        b"4:cpu,x:/a/b\n\0" b"36 30 0:32 /a /c\\040d ro - cgroup none rw,cpu\n"],
    "engine_log": engine_logs,
    "event": event_days,
    "stored_frames": lambda: [stored_frames(trace) for trace in traces("tetris", 6)] + [
        b"\2" + joined(["☼\t☺\t\t0 0 0\n\t\t0 1 0\n☺\t\t-2 1 2\n", "", "\1\4UP"])],
    "client_stream": lambda: [
        b"\7GET /codenjoy-contest/ws?user=a&code=1 HTTP/1.1\r\nSec-WebSocket-Key: a2V5\r\n\r\n"
        b"\x8a\x80mask\x01\x82\0\0\0\0DO\x89\x80mask\x80\x82\0\0\0\0WN\x88\x80mask", b"\0\x16\3\1"],
    "dns": lambda: [b"id\1\0\0\1\0\0\0\0\0\0\4dojo\7example\0\0" + kind + b"\0\1"
                    for kind in (b"\1", b"\x1c")],
    "form": lambda: literals("**/server_test.c") + [
        b"name=+Zo%C3%AB+&email=zoe%40example.com&password=x"],
    "inbox": lambda: [b"\0\5" + frames(trace) for trace in traces("royale", 6)] + [
        b"\2\5" + "\r\n".join(replies(trace)).encode() for trace in traces("royale", 6)],
    "journal": lambda: [journal(trace) for trace in traces("tetris", 20)],
    "log_attributes": lambda: [b"\3[TDATA] map = big one\r\n [PDATA+] n=1.5\n[PDATA][12] n = -2"],
    "multipart": lambda: [b"\7" + b"\0".join(files("bots/programs/*.py", "bots/commands/echo.*")),
                          b"\0one\r\n--\0\0--bound\r\0\r\n--boundary\r\n"],
    "plugin_file": lambda: [library()],
    "probe": lambda: [joined(["tetris", "width", "0", "8", "1", "64", "how\nwide",
                              "style", "2", "bold", "0", "0", "", ""])],
    "replay": lambda: [
        bytes([index, len(trace) - 2]) + joined([compact(trace[0]["options"]), ""]) + moves(trace)
        for index in range(2) for game in ("tetris", "royale") for trace in traces(game, 12)],
    "referee_outcome": lambda: [
        b"\1League level: 4.\r\n-1\r\n2.5\r\nseed=-7000000000000000042\r\n\r\n",
        b'\1{"ranks":[1,0],"errors":[1,0],"test_data":{"a":1},"player_data":[{"b":"x"},{}]}',
        b'\0{"scores":[3],"attributes":[{"name":"t","player":0,"turn":null,"value":"1"}]}'],
    "royale_input": lambda: [
        league(trace) + joined(line["input"][0] for line in [trace[1], *trace[2:][-2:]]
                               if line.get("input") and line["input"][0])
        for trace in traces("royale", 80)],
    "royale_reply": lambda: [league(trace) + b"\7" + joined(replies(trace))
                             for trace in traces("royale", 30)],
    "seed_list": lambda: [b"7,8", b'["-1", "18446744073709551615"]', b'"1,234,567"', b"1.5E+19",
                          b"\xef\xbb\xbfSeed\r\n'9;10 # hard\r\n#N/A", gzip.compress(b"7\n8\n"),
                          b'id,seed,cause\n0,7,"a, b"\n', b"\tseed\n0\t7\n", b"0,7\n1,seed=8"],
    "moment": lambda: [b"2027-01-15 18:00", b"2027-03-28T02:30:15", b"2027-10-31 02:30+02:00",
                       b"2028-02-29 23:59Z", b"2027-01-15 18:00 UTC-0330"],
    "disk_limit": lambda: [b"20G", b"1.5 GiB", b"500mb", b"1e3T", b"-1M", b"7"],
    "value_range": lambda: [b"3..9", b"-0.5..1e3", b"0...9", b"9..3", b"../data", b"1,4..6"],
    "screen_request": screen_requests,
    "server_message": lambda: [conversation(trace) for trace in traces("tetris", 7)] + [
        b'{"ann":{"score":"12","scores":{"ann":3},"board":{"layers":["H..O"]}}}',
        b'{"bob":{"game":"snake","scores":{"ann":{"score":3},"bob":1},"board":"AAB"}}',
        "board=☼☼☺ ".encode()],
    "template": templates,
    "tetris_board": lambda: [compact(trace[-1]["board"]).encode() for trace in traces("tetris", 60)]
    + literals("**/tetris_parse_test.c"),
    "tetris_reply": lambda: [b"\6\0\7" + joined(replies(trace)) for trace in traces("tetris", 40)],
    "trace": lambda: ["\n".join(map(compact, trace)).encode()
                      for game in ("tetris", "royale") for trace in traces(game, 4)],
    "transcript": lambda: [b"\1\2hi\0\4" b"0 1\n\2ok\1\2" b"7\n\0"],
    "upload": lambda: [*archives(),
                       *(b"my/bot.py\0" + file for file in files("bots/programs/*.py"))],
    "url": lambda: literals("**/server_test.c", "**/test_serve.py"),
    "cookie": lambda: [b'prefs={"a": [1, 2]}; id="7', b"bare; =; a = b ;"],
    "origin": lambda: [joined([host, f"http://{host}"]) for host in ("[::1]:80", "my-pc", "a/b")],
}

if __name__ == "__main__":
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(sorted(set(SEEDS[sys.argv[1]]()))):
        (folder / f"seed-{number}").write_bytes(seed)
