"""The starter kits without a server."""
import json
import shutil
import subprocess
import sys

import pytest

from authoring import latest_log, play, refused, stored_files, write
from harness import BUILD, TESTS
from kits import LANGUAGES, PLAY, SCRIPTED, make_mischief, new_kit, run_in

CODE = "8271635409182736455"
URL = f"http://127.0.0.1:1/codenjoy-contest/board/player/abc?code={CODE}"

ANSWERS = {
    "java": ("Answers.java", "javac -J-XX:TieredStopAtLevel=1 -cp src Answers.java && "
             "java -cp .:src Answers"),
    "js": ("answers.js", "node answers.js"),
    "python": ("answers.py", f"{sys.executable} answers.py"),
}


def without(board, *keys):
    return json.dumps({key: value for key, value in board.items() if key not in keys})


def variants(text):
    """As other servers, old ones above all, would send the board; and what is no board."""
    board = json.loads(text)
    extras = {"extra": [None, True, False, -1.5e3, {"a": 'é"\\\n'}, [], {}]}
    return ["board=" + text,
            json.dumps({**extras, **dict(reversed(board.items()))}),
            without({**board, "layers": [board["layers"][0].replace(".", " ")]}, "levelProgress"),
            without({**board, "futureFigures": []}, "currentFigureType", "currentFigurePoint"),
            without(board, "currentFigurePoint", "futureFigures"),
            json.dumps({**dict.fromkeys(board), "layers": board["layers"]}),
            json.dumps({**board, "layers": [board["layers"][0][1:]]}),
            text[:-1]]


def output_of(program, input=None):
    return subprocess.run(BUILD / "tests/kits" / program, input=input, capture_output=True,
                          text=True, check=True).stdout.splitlines()


@pytest.fixture(scope="module")
def emulated():
    """Rows of: sort, board, the piece's true turns, the truly settled cells."""
    return [line.split("\t") for line in output_of("kit_boards")]


@pytest.fixture(scope="module")
def boards(emulated):
    texts = [row[1] for row in emulated]
    return texts + [variant for text in texts[::50] for variant in variants(text)]


@pytest.fixture(scope="module")
def c_answers(boards):
    return [json.loads(line) for line in output_of("kit_answers", "\n".join(boards) + "\n")]


def test_the_c_kit_sees_what_the_emulator_holds(emulated, c_answers):
    seen = set()
    for (sort, text, turns, settled), answer in zip(emulated, c_answers):
        if sort != "stale" or answer["blocked"]:  # an image may lie exactly on the new piece
            seen.add((sort, answer["piece"][0]))
        if sort != "stale":  # where nothing tells an earlier piece's image from settled cells
            assert not answer["blocked"], text
            assert (answer["glass"]["cells"], answer["piece"][3]) == (settled, int(turns)), text
    assert seen >= {(sort, figure) for sort in ("fresh", "fallen", "turned", "stale")
                    for figure in "OIJLSZT"} | {("hidden", "I")}
    assert any(lines for answer in c_answers if answer for _, _, lines, _ in answer["placements"])
    assert None in c_answers


@pytest.mark.parametrize("language", SCRIPTED)
def test_the_helpers_answer_as_the_c_kit_does(sensei, language, boards, c_answers):
    kit = new_kit(sensei, language)
    source, command = ANSWERS[language]
    shutil.copy(TESTS / "support/kits" / source, kit)
    lines = run_in(sensei, kit, "sh", "-c", command, input="\n".join(boards) + "\n").stdout
    assert len(lines.splitlines()) == len(boards)
    for text, line, expected in zip(boards, lines.splitlines(), c_answers):
        assert json.loads(line) == expected, text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_test_runs_as_the_readme_says(sensei, language):
    kit = new_kit(sensei, language)
    command = (kit / "README.md").read_text().split("example test.\n")[1].splitlines()[0]
    done = run_in(sensei, kit, "sh", "-c", command)
    assert any(word in done.stdout + done.stderr for word in ("tests pass", "pass 1", "Ran 1 test"))


def test_all_kits_clear_the_same_lines_and_no_code_is_stored(sensei):
    for language in LANGUAGES:
        (new_kit(sensei, language) / "board-url.txt").write_text(URL)
    sensei("run", "tetris", *(f"./{language}" for language in LANGUAGES), "--seed-list", 7,
           "--set", "ticks=60", "--set", "levels=all-figures", "--set", "turn-ms=10000")
    players = [game["players"][0] for game in sensei.json("games")]
    assert sorted(player["bot"] for player in players) == LANGUAGES
    assert len({(player["status"], player["score"]) for player in players}) == 1
    assert players[0]["status"] == "ok" and players[0]["measures"]["lines1"] >= 3
    assert {bot["bot"] for bot in sensei.json("bots") if bot["kind"] == "plugin"} == {"c"}
    assert not sensei.sql("SELECT path FROM version_file WHERE path LIKE '%url%'")


def test_only_a_change_to_the_bot_makes_a_version(sensei):
    kit = new_kit(sensei, "python", "my")
    assert play(sensei, "./my") == ["my@1"]
    write(sensei, {"my/board-url.txt": URL, "my/results.csv": "", "my/.packages/websockets.py": ""})
    assert play(sensei, "my/") == ["my@1"]
    solver = kit / "your_solver.py"
    solver.write_text(solver.read_text().replace("< best_cost", "> -1"))
    verdict = sensei.json("compare", "tetris", ".", "my@previous", "--seeds", 2, "--db", sensei.db,
                          "--seed", 1, "--set", "ticks=20", cwd=kit)
    assert verdict["difference"] < 0


def test_the_file_with_the_code_gets_into_no_version_by_another_way(sensei):
    new_kit(sensei, "js", "my")
    write(sensei, {"my/board-url.txt": URL, "my/board-url.txt~": URL})
    assert "never stored" in refused(sensei, "./my", "--with", "my/board-url.txt")
    assert play(sensei, "cmd:node my/play.js", "--with", "my") == ["play@1"]
    files = stored_files(sensei, "play")
    assert "README.md" in files and not [path for path in files if "url" in path]


def test_a_renamed_c_kit_plays_and_other_folders_are_explained(sensei):
    new_kit(sensei, "c").rename(sensei.folder / "other")
    write(sensei, {"empty/notes.txt": "", "both/play.py": "input()",
                   "both/play.js": "readline()"})
    assert "holds no program" in refused(sensei, "./empty")
    assert "play.js, play.py" in refused(sensei, "./both")
    assert play(sensei, "./other:holes=5") == ["other@1:holes=5"]


@pytest.mark.parametrize("language", SCRIPTED)
def test_prints_and_exceptions_spoil_no_reply(sensei, language, boards):
    kit = new_kit(sensei, language)
    make_mischief(kit, language)
    done = run_in(sensei, kit, *PLAY[language], input=f"{boards[0]}\n{boards[0]}\nnonsense\n")
    first, second, third = done.stdout.splitlines()
    assert (first, third) == ("", "") and second.endswith("DOWN")
    assert "my print" in done.stderr and "my bug" in done.stderr


def test_a_solver_prints_to_its_log(sensei):
    make_mischief(new_kit(sensei, "python"), "python")
    play(sensei, "./python")
    assert "my print" in latest_log(sensei) and "my bug" in latest_log(sensei)


@pytest.mark.parametrize("language, cause, advice", [
    ("js", "not found", "npm install"), ("python", "no network", "pip install")])
def test_only_connecting_needs_the_package_and_says_so(sensei, language, cause, advice, boards):
    kit = new_kit(sensei, language)
    # Neither npm nor pip can be found, so no registry is asked.
    words = {"js": [shutil.which("node"), "--no-global-search-paths", "play.js"],
             "python": [sys.executable, "-S", "play.py"]}[language]
    write(sensei, {"shadow/pip.py": "raise SystemExit('no network')",
                   f"{language}/board-url.txt": URL})
    bare = {"PATH": "", "NODE_PATH": "", "PYTHONPATH": str(sensei.folder / "shadow")}
    assert "DOWN" in run_in(sensei, kit, *words, "--stdio", input=boards[0], env=bare).stdout
    first, second, third = run_in(sensei, kit, *words, succeeds=False, env=bare).stderr.splitlines()
    assert first.startswith("Installing") and cause in second and advice in third
    assert "not a board URL" in run_in(sensei, kit, *words, "x", succeeds=False, env=bare).stderr


def test_the_python_kit_installs_over_a_package_that_is_too_old(sensei):
    kit = new_kit(sensei, "python")
    write(sensei, {
        "shadow/websockets.py": "",
        "shadow/websockets-9.1.dist-info/METADATA": "Name: websockets\nVersion: 9.1\n",
        "wheel/websockets.py": "raise SystemExit('the new one')",
        "wheel/websockets-15.0.dist-info/METADATA": "Name: websockets\nVersion: 15.0\n",
        "shadow/pip.py": "import shutil; shutil.copytree('../wheel', '.packages')"})
    done = run_in(sensei, kit, sys.executable, "-S", "play.py", URL, succeeds=False,
                  env={"PYTHONPATH": str(sensei.folder / "shadow")})
    assert done.stderr.splitlines()[1:] == ["the new one"]
