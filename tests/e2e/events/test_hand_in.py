"""Handing in: what is taken, what is refused, and who may see it."""
import html
import json
import os
import re
import signal
import subprocess
import sys
import tarfile
import time

import pytest

from authoring import play
from handing_in import (address, choose, dropper, hand_in, send, state, tarred, verdict, zipped)
from harness import BUILD, PATIENCE_S, bundled, processes_under, wait_until
from kits import download

MARKER = "MARKER_7f3a9"


@pytest.fixture
def cup(sensei, host):
    (sensei.folder / "tmp").mkdir()
    sensei.env["TMPDIR"] = str(sensei.folder / "tmp")
    # A version manager's python3 would take most of a test's time.
    sensei.env["PATH"] = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    return host("--name", "cup", "--uploads", "--start", "--tick-ms", 20)


def refusals(cup, uploads):
    """Each from a player of its own, so that they are checked side by side."""
    players = [cup.register(f"sender {number}") for number in range(len(uploads))]
    for player, files in zip(players, uploads):
        assert send(player, files)[0] == 202
    verdicts = [verdict(player) for player in players]
    assert [one["upload"] for one in verdicts] == ["refused"] * len(uploads)
    return verdicts


def test_every_kit_and_a_plugin_play_once_handed_in(cup):
    players = {name: cup.register(name) for name in ["c", "java", "js", "python", "greedy"]}
    for language in ["c", "java", "js", "python"]:
        kit = download(players[language], language)
        line = re.search(r'id="curl">(.*?)<', cup.request(players[language].page).text)[1]
        subprocess.run(html.unescape(line), shell=True, cwd=kit, check=True, capture_output=True,
                       timeout=PATIENCE_S, env={**os.environ, "no_proxy": "*"})
    hand_in(players["greedy"], {"my.so": bundled("tetris", "greedy").read_bytes()})
    for player in players.values():
        assert verdict(player)["playing"] == 1, state(player)
        wait_until(lambda: "DOWN" in player.last_reply() and player.row()["score"])
    stored = cup.sensei.sql("SELECT path, content FROM version_file JOIN file USING (hash)")
    assert not any("board-url" in path or player.code.encode() in content
                   for path, content in stored for player in players.values())
    assert state(players["greedy"])["bot"] == "greedy-2"


@pytest.mark.parametrize("names, main, needs_folder_name", [
    (["ann.py", "main.py"], "main.py", False),
    (["ann.py", "helper.py"], "ann.py", True),
    (["bot.py", "helper.so"], "bot.py", False),
])
def test_a_folder_has_one_main_file_whether_local_or_handed_in(cup, names, main, needs_folder_name):
    files = dict.fromkeys(names, dropper()["bot.py"])
    (cup.sensei.folder / "ann").mkdir()
    for name, text in files.items():
        (cup.sensei.folder / "ann" / name).write_text(text)
    play(cup.sensei, "./ann")
    hand_in(cup.register("Zip"), zipped({f"ann/{name}": text for name, text in files.items()}))
    hand_in(cup.register("Tar"), tarred(files), "refused" if needs_folder_name else "accepted")
    played = cup.sensei.sql("SELECT recipe ->> '$.command[1]' FROM version WHERE kind = 'command'")
    assert played == [(f"$FILES/{main}",)] * (2 if needs_folder_name else 3)


def test_replacing_going_back_and_returning_to_ones_own_client(cup):
    ann = cup.register("Ann")
    hand_in(ann, dropper("LEFT"))
    wait_until(lambda: ann.last_reply() == "LEFT")
    refused = hand_in(ann, dropper(before="raise KeyError('my bug')"), "refused")
    assert "test game" in refused["problem"] and "my bug" in refused["messages"]
    assert refused["playing"] == 1

    cup.act("start-round", ticks=1000000)
    now = hand_in(ann, zipped({"mine/" + name: text for name, text in dropper("RIGHT").items()}))
    assert (now["playing"], now["next"]) == (1, 2)
    choose(ann, "own")
    assert choose(ann, 2)["playing"] == 1
    cup.act("pause")
    cup.restart()
    assert (state(ann)["playing"], state(ann)["next"]) == (1, 2)
    cup.act("stop-round")
    cup.act("warm-up")
    wait_until(lambda: ann.last_reply() == "RIGHT")

    assert choose(ann, 1)["playing"] == 1
    choose(ann, 3, status=400)
    wire = ann.connect()
    assert choose(ann, "own")["playing"] is None
    assert wire.board()


def test_uploads_are_off_until_the_host_allows_them(sensei, host):
    event = host()
    ann = event.register("Ann")
    assert 'id="hand-in"' not in event.request(ann.page).text
    assert "not switched uploads on" in send(ann, dropper())[1]["error"]
    event.act("uploads", state="on")
    assert 'id="hand-in"' in event.request(ann.page).text
    assert send(ann, dropper(), code="1")[0] == 404
    event.restart(signal.SIGINT, "--trusted")
    assert "not switched uploads on" in send(ann, dropper())[1]["error"]
    assert "--trusted" in event.refusal("uploads", state="on")

    words = ["host", "tetris", "--name", "other", "--listen", "127.0.0.1:0", "--uploads"]
    assert "--trusted" in sensei.refusal(*words, "--trusted")
    assert "Landlock" in sensei.refusal(*words, before=[BUILD / "tests" / "without_landlock"])


def test_size_count_and_rate_are_limited(cup):
    ann = cup.register("Ann")
    for chunked in [False, True]:
        assert "32 MiB" in send(ann, {"a.py": bytes(33 << 20)}, chunked=chunked)[1]["error"]
    assert "2000 files" in send(ann, {f"{number}.py": "" for number in range(2001)})[1]["error"]
    assert "multipart" in cup.request(address(ann), {"bot": "print()"}).text
    answers = [send(ann, {})[1]["error"] for _ in range(17)]
    assert any("10 times a minute" in answer for answer in answers)


def pad_version(sensei, name, mib):
    """Each version counts in full, so one file of a MiB can stand for many."""
    sensei.sql("INSERT OR IGNORE INTO file VALUES ('padding', zeroblob(1 << 20))")
    sensei.sql("WITH part (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM part WHERE n < ?)"
               " INSERT OR IGNORE INTO version_file SELECT id, 'part ' || n, 'padding', 0, 0"
               " FROM version, part WHERE name = ? AND game = 'tetris' AND number = 1", mib, name)


def test_what_a_player_and_an_event_store_is_limited(sensei, cup):
    ann, bob = cup.register("Ann"), cup.register("Bob")
    hand_in(ann, dropper())
    choose(ann, "own")
    pad_version(sensei, "Ann", 511)
    cup.restart()
    hand_in(ann, {**dropper(), "weights.bin": bytes(1 << 20)})
    status, answer = send(ann, dropper("LEFT"))
    assert status == 400 and "512 MiB that a player has" in answer["error"]
    assert state(ann)["playing"] == 2
    hand_in(bob, dropper())

    cup.act("remove", player=ann.id)
    pad_version(sensei, "Ann", 8191)
    cup.restart()
    assert "8 GiB that they may take" in send(bob, dropper("LEFT"))[1]["error"]


def test_the_same_source_again_changes_and_adds_nothing(sensei, cup):
    ann = cup.register("Ann")
    source = {"a.c": '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) >= 0;)'
                     ' if (c == 10) puts("DOWN " __TIME__), fflush(stdout); }'}
    hand_in(ann, source)
    files = "SELECT hash, version_id FROM file LEFT JOIN version_file USING (hash) ORDER BY hash"
    stored = sensei.sql(files)
    time.sleep(1)  # for another __TIME__
    hand_in(ann, dropper())
    assert hand_in(ann, source)["playing"] == 1
    assert [row for row in sensei.sql(files) if row[1] in (None, stored[0][1])] == stored


def test_choosing_a_version_is_limited_but_not_ones_own_client(cup):
    ann = cup.register("Ann")
    hand_in(ann, dropper())
    answers = [cup.request(ann.page.replace("?", "/bot?"), {"version": 1}) for _ in range(41)]
    assert [answer.status for answer in answers[:20]] == [303] * 20
    assert any("20 times a minute" in answer.text for answer in answers)
    assert choose(ann, "own")["playing"] is None


def test_bad_archives_are_refused(cup):
    outside = str(cup.sensei.folder / "escaped.py")
    cases = [
        ({"../escaped.py": "1"}, "not a plain path"),
        (zipped({outside: "1"}), "not a plain path"),
        (tarred({"a/../../../escaped.py": "1"}), "not a plain path"),
        (tarred({"a.py": {"type": tarfile.SYMTYPE, "linkname": str(cup.sensei.db)}}), "a link"),
        (tarred({"a.py": "1", "b.py": {"type": tarfile.LNKTYPE, "linkname": "a.py"}}), "a link"),
        (tarred({"a.py": "1", "a.py/b.py": "1"}), "clashes"),
        (zipped({"a.py": bytes(65 << 20)}), "more than 64 MiB"),
        (zipped({f"{number}.py": "" for number in range(2001)}), "more than 2000 files"),
        ({"kit.zip": "no archive"}, "cannot be read"),
        ({"a.py": "input()", "b.py": "input()"}, "could be its main file"),
        ({"notes.txt": "hello"}, "not a bot"),
        ({**dropper(), "old/sensei.json": "{"}, "sensei.json: line 1"),
        ({"a.js": "1"}, "test game"),
        (dropper(""), "never gave a command"),
        (dropper("Connection refused"), 'its first reply was "Connection refused"'),
        ({"a.py": "print('usage: a.py URL\\n' * 99)"}, "failed at tick 0"),
        ({"a.py": "import left_behind"}, "hand in its whole folder"),
        ({"a.so": "hello"}, "cannot be loaded"),
        ({"a.so": bundled("royale", "idle").read_bytes()}, "plays royale"),
    ]
    for one, (_, words) in zip(refusals(cup, [files for files, _ in cases]), cases):
        assert words in one["problem"] and "(see --" not in one["problem"]
    assert not list(cup.sensei.folder.rglob("escaped.py"))


def test_the_compiler_sees_only_its_own_files_and_meets_limits(cup):
    folder = cup.sensei.folder
    cup.register(MARKER)
    hand_in(cup.register("Rival"), dropper(before=f"'{MARKER}'"))
    rival = wait_until(lambda: list((folder / "tmp").rglob("bot.py")))[0]
    main = "\nint main(void) { return 0; }\n"
    doubling = "".join(f"#define M{n + 1} M{n} M{n} M{n} M{n}\n" for n in range(20))
    cases = [({"a.c": f'#include "{path}"'}, "Permission denied")
             for path in [cup.sensei.db, rival, "/dev/zero"]]
    cases += [({"a.c": f'__asm__(".incbin \\"{path}\\"");{main}'}, "file not found")
              for path in [cup.sensei.db, rival]]
    cases += [
        ({"a.c": "int main(void) { return oops; }"}, "oops"),
        ({"a.c": f"char large[64 << 20] = {{1}};{main}"}, "limit of 32 MiB"),
        ({"a.c": f"#define M0 int 1;\n{doubling}M20"}, "printed more than"),
        ({"a.c": f"#define M0 {'x' * 10000}\n{doubling}#define S(a) #a\n#define T(a) S(a)\n"
                 "char *text = T(M9);"}, "MiB on memory"),
        ({"a.cpp": "template <class T> struct A : A<T *> {}; A<int> a;"}, "depth exceeds"),
        ({"main.c": "oops", "Makefile": f"all:\n\ttouch {folder}/made\n"}, "does not compile"),
    ]
    for one, (_, words) in zip(refusals(cup, [files for files, _ in cases]), cases):
        assert words in one["problem"] + one["messages"], one
        assert MARKER not in json.dumps(one)
    assert not (folder / "made").exists()
    assert len(processes_under(folder / "tmp")) == 1  # the rival


def play_final(cup, **fields):
    cup.act("start-final", **{"seeds": 3, "ticks": 60, "turn_ms": 1000, **fields})
    wait_until(lambda: cup.json("/api/projector")["final"]["is_over"])


def test_source_and_logs_are_for_the_author_and_the_host(sensei, cup):
    ann, bob = cup.register("Ann"), cup.register("Bob")
    # It logs, replies with and at last dies of its secret, all after the test game is over.
    leak = (f"print('{MARKER}', file=sys.stderr); "
            f"turn == 25 and (print('{MARKER}', end='', flush=True), sys.exit(3))")
    hand_in(ann, dropper(f"DOWN {MARKER}", leak))
    wait_until(lambda: state(ann)["fault"])
    assert MARKER in state(ann)["fault_log"] and MARKER in cup.request(ann.page).text
    watched = cup.request(ann.page.split("?")[0]).text
    play_final(cup)
    sensei("run", "tetris", "Ann", "twin=Ann:depth=2", "--seeds", 2, "--set", "ticks=40")

    private = ann.page.replace("?", "/bot?")
    assert MARKER in cup.request(private).text
    assert MARKER in cup.private(private.split("?")[0])
    assert cup.request(private.replace(ann.code, bob.code)).status == 403
    assert cup.request(address(ann, bob.code)).status == 404

    paths = ["/", "/projector", "/bots", "/bots/Ann", "/bots/twin", "/compare?a=Ann&b=twin"]
    for (name,) in sensei.sql("SELECT replace(name, ' ', '%20') FROM tournament"):
        paths += [f"/tournaments/{name}", f"/games?tournament={name}",
                  f"/games.csv?tournament={name}", f"/games.json?tournament={name}"]
    games = sensei.sql("SELECT id FROM game")
    for (game,) in games:
        paths += [f"/games/{game}{part}" for part in
                  ["", "/outline", "/frames/0", "/trace", "/log/0"]]
    answers = [cup.request(prefix + path) for path in paths for prefix in ["", "/api"]]
    assert sum(answer.status == 200 for answer in answers) > 4 * len(games)
    assert not any(MARKER in text for text in [watched, *(answer.text for answer in answers)])
    assert not any("with code 3" in answer.text for answer in answers)
    assert any("only its author and the host" in answer.text for answer in answers)
    for number, name in enumerate(["cup", "cup final"]):
        sensei("export", f"site{number}", name)
    exported = [path for path in sensei.folder.glob("site*/**/*") if path.is_file()]
    assert exported and not any(MARKER.encode() in path.read_bytes() for path in exported)
    assert not any(b"with code 3" in path.read_bytes() for path in exported)
    assert MARKER in sensei("trace", games[-1][0], "--log", 0).stdout

    standings = sensei("standings", "cup").stdout
    assert "the handed-in Ann@1: exited with code 3" in standings
    live = re.search(r"unconfined: sensei debug (\d+) BOT", standings)[1]
    assert "add the BOT" in sensei.refusal("debug", live)
    for words in [live, "Ann@1"], [games[-1][0]]:
        assert "add --trusted" in sensei.refusal("debug", *words)
        assert MARKER in sensei("debug", *words, "--trusted").stderr


def test_the_final_decides_and_leaves_ordinary_bots(sensei, cup):
    assert "Nobody" in cup.refusal("start-final", seeds=3)
    sensei("run", "tetris", "Ann=random", "--seeds", 1, "--set", "ticks=1")
    ann, bob, cy = [cup.register(name) for name in ["Ann", "Bob: the 2nd", "Cy"]]
    hand_in(bob, dropper())
    cup.act("start-round", ticks=1000000)
    wait_until(lambda: bob.row()["score"])
    cup.act("stop-round")
    hand_in(ann, {"my.so": bundled("tetris", "greedy").read_bytes()})

    cup.act("start-final", seeds=10000, ticks=60, turn_ms=1000)
    played = wait_until(lambda: cup.json("/api/projector")["final"]["games"])
    assert "The final so far" in cup.request("/projector").text
    assert "final is being played" in cup.refusal("end")
    wait_until(lambda: sensei.sql("SELECT 1 FROM event_final WHERE played_as"))
    cup.restart()
    wait_until(lambda: cup.json("/api/projector")["final"]["games"] > played + 2)
    assert cup.json("/api/projector")["final"]["tournament"] == "cup final"
    cup.act("cancel-final")

    play_final(cup)
    assert ann.row()["rank"] == cy.row()["rank"]  # by the round, in which neither had a bot
    cup.act("final-decides", decides="yes")
    cup.act("end")
    cup.restart()
    podium = cup.json("/api/projector")["podium"]
    assert [one["name"] for one in podium] == ["Ann", "Bob: the 2nd", "Cy"]
    assert cup.json("/api/tournaments/cup")["event"]["podium"] == podium
    assert [podium[0]["score"]] == [round(mean) for (mean,) in sensei.sql(
        "SELECT mean_score FROM totals WHERE tournament = 'cup final 2' AND bot = 'Ann-2'")]
    sensei("run", "tetris", "Ann-2", "Bob- the 2nd", "--seeds", 1, "--set", "ticks=5")
    assert len(sensei.json("bots", "Ann")) == 1


def test_knowing_a_finals_seeds_is_of_no_use(sensei, cup):
    ann, bob = cup.register("Ann"), cup.register("Bob")
    hand_in(ann, dropper())
    cup.act("start-final", seeds=10000, ticks=1000000, turn_ms=1000)
    wait_until(lambda: cup.json("/api/projector")["final"]["tournament"])
    hand_in(ann, dropper("LEFT,DOWN"))
    hand_in(bob, dropper())
    cup.restart()
    cup.act("cancel-final")
    play_final(cup)
    fields = [sorted((row["bot"], row["version"]) for row in sensei.json("standings", name))
              for name in ["cup final", "cup final 2"]]
    assert fields == [[("Ann", 1)], [("Ann", 2), ("Bob", 1)]]
    assert sensei.sql("SELECT count(DISTINCT master_seed) FROM tournament") == [(2,)]


def test_a_finalists_row_is_that_of_the_final(sensei, cup):
    ann, _ = cup.register("Ann"), cup.register("Bob")
    hand_in(ann, dropper())
    cup.act("start-round", ticks=2)
    cup.await_break()
    play_final(cup, decides="yes")
    assert [(row["name"], row["level"]) for row in cup.json("/api/projector")["leaders"]] == [
        ("Ann", None)]
    cup.act("end")
    assert [row["level"] for row in cup.json("/api/projector")["leaders"]] == [None, 1]
    assert "Mean in the final" in cup.request(ann.page).text
    assert "<dd>The final</dd>" in cup.request("/rules").text
    in_event, in_final = (sensei.json("standings", name)[0] for name in ["cup", "cup final"])
    for key in ["games", "penalties", "measures"]:
        assert in_event[key] == in_final[key]
    assert in_event["penalties"]["overflows"] > 0
