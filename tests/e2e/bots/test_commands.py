"""Commands and source files as bots."""
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile

import pytest

from authoring import NODE_LOOP, PYTHON_LOOP, SHORT, latest_log, play, refused, stored_files, write
from harness import BUILD, TESTS
from serving import AMPLE_TIME

PROGRAMS = TESTS / "bots/programs"

JAVA_MAIN = """
public class Main {
    public static void main(String[] arguments) {
        var input = new java.util.Scanner(System.in);
        while (input.hasNextLine() && input.nextLine() != null)
            System.out.println(new Brain().reply());
    }
}
"""


@pytest.mark.parametrize("extension", ["c", "cpp", "py", "cjs", "java"])
def test_real_programs_are_never_late_on_an_oversubscribed_machine(sensei, extension):
    program = PROGRAMS / f"plain.{extension}"
    jobs = ("--jobs", 2 * len(os.sched_getaffinity(0)))
    sensei("run", "tetris", program, "--seeds", 20, "--set", "ticks=10", *jobs)
    sensei("run", "royale", program, "idle", "--seeds", 10, *jobs)
    assert sensei.sql("SELECT * FROM faults") == []
    assert sensei.sql("""SELECT game, count(*), min(turns) >= 10, total(penalties ->> 'late')
                         FROM results WHERE bot = 'plain' GROUP BY game""") == [
        ("royale", 20, 1, 0), ("tetris", 20, 1, 0)]


def test_quoted_paths_crlf_and_a_flood_on_standard_error(sensei):
    write(sensei, {"my bots/it's mine.py": r"""
        import sys
        for line in sys.stdin:
            sys.stderr.write("noise\n" * 200000)
            print(open(sys.argv[1].partition("=")[2]).read(), sys.argv[2:], file=sys.stderr)
            print("DOWN", end="\r\n", flush=True)
        """, "my bots/opening book": "e2e4"})
    command = r"""cmd:python3 "my bots/it's mine.py" --book=my\ bots/opening\ book 'a | $b' '' """
    assert play(sensei, command) == ["it's mine@1"]
    assert "e2e4 ['a | $b', '']" in latest_log(sensei)
    assert r'"DOWN"' in sensei("trace", 1).stdout


def test_python_imports_are_followed_and_rivals_stay_hidden(sensei):
    write(sensei, {
        "a/my.py": "import os, helper as rival\n# import rival\n"
                   "from pkg import (\n  part,\n)\n"
                   "assert not os.path.exists('rival.py')" + PYTHON_LOOP,
        "a/helper.py": "import importlib; importlib.import_module('late')",
        "a/late.py": "", "a/rival.py": "", "a/pkg/__init__.py": "", "a/pkg/unused.py": "",
        "a/pkg/part.py": "from .deep.leaf import x",
        "a/pkg/deep/leaf.py": "from .. import sibling\nx = 1", "a/pkg/sibling.py": ""})
    assert play(sensei, "a/my.py") == ["my@1"]
    assert stored_files(sensei, "my") == ["helper.py", "late.py", "my.py", "pkg/__init__.py",
                                          "pkg/deep/leaf.py", "pkg/part.py", "pkg/sibling.py"]
    (sensei.folder / "a").rename(sensei.folder / "b")
    write(sensei, {"b/rival.py": "changed = True"})
    assert play(sensei, f"cmd:python3 {sensei.folder}/b/my.py") == ["my@1"]
    write(sensei, {"b/late.py": "changed = True"})
    assert play(sensei, "b/my.py") == ["my@2"]
    shutil.rmtree(sensei.folder / "b")
    assert play(sensei, "my@previous") == ["my@1"]


def test_a_python_module(sensei):
    write(sensei, {"pkg/__init__.py": "", "pkg/bot.py": "from . import brain" + PYTHON_LOOP,
                   "pkg/brain.py": ""})
    assert play(sensei, "cmd:python3 -u -m pkg.bot") == ["bot@1"]


def test_javascript_imports_and_packages_are_followed(sensei):
    write(sensei, {
        "src/my.js": "import x from './lib.cjs';\n// import './rival.js'" + NODE_LOOP,
        "src/lib.cjs": "require('./data'); require('@scope/pad/part'); require('fs');",
        "src/data.json": "1", "src/rival.js": "", "package.json": '{"type": "module"}',
        "node_modules/@scope/pad/package.json": '{"dependencies": {"inner": "1"}}',
        "node_modules/@scope/pad/part.js": "require('inner')",
        "node_modules/inner/package.json": '{"dependencies": {"@scope/pad": "1"}}',
        "node_modules/inner/index.js": "", "node_modules/unused/index.js": ""})
    assert play(sensei, "src/my.js") == ["my@1"]
    assert not [path for path in stored_files(sensei, "my") if "rival" in path or "unused" in path]


def test_javascript_gets_codingames_globals(sensei):
    write(sensei, {"my bots/contest.js": """
        const skip = (count) => { while (count--) readline(); };
        const sites = parseInt(readline());
        skip(sites);
        while (true) {
            printErr("gold " + readline().split(" ")[0]);
            skip(sites);
            skip(parseInt(readline()));
            print("WAIT");
            console.log("TRAIN");
        }"""})
    sensei("run", "royale", "my bots/contest.js", "idle", "--seed-list", 7, *AMPLE_TIME)
    assert sensei.sql("SELECT DISTINCT status, turns FROM results") == [("ok", 200)]
    assert stored_files(sensei, "contest") == ["contest.js"]
    assert sensei("debug", 1, "contest").stderr.count("gold 100") == 200


def test_java_as_source_classes_and_jar(sensei):
    write(sensei, {
        "Main.java": JAVA_MAIN, "Rival.java": "class Rival {}",
        "Brain.java": "class Brain { String reply() { return moves.Drop.word(); } }",
        "moves/Drop.java": "package moves;\n"
                           'public class Drop { public static String word() { return "DOWN"; } }'})
    subprocess.run(["javac", "Main.java", "Rival.java"], cwd=sensei.folder, check=True)
    classes = ["Brain.class", "Main.class", "moves/Drop.class"]
    with zipfile.ZipFile(sensei.folder / "packed.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Main-Class: Main\n")
        for name in classes:
            jar.write(sensei.folder / name, name)
            write(sensei, {f"out/{name}": (sensei.folder / name).read_bytes()})
    write(sensei, {"lib/all.jar": (sensei.folder / "packed.jar").read_bytes()})
    assert play(sensei, "source=./Main.java", "cmd:java Main", "dot=cmd:java -cp . Main",
                "folder=cmd:java -Xss1m -cp out Main", "star=cmd:java -cp lib/* Main",
                "./packed.jar") == ["Main@1", "dot@1", "folder@1", "packed@1", "source@1", "star@1"]
    assert stored_files(sensei, "source") == ["Brain.java", "Main.java", "moves/Drop.java"]
    for name in "Main", "dot", "folder":
        assert stored_files(sensei, name) == classes


def test_a_source_is_compiled_once_for_its_headers_and_flags(sensei):
    def compiles(*arguments):
        return "Compiling" in sensei("run", "tetris", "src/my.c", *arguments, *SHORT).stderr

    write(sensei, {"src/my.c": '#include "../common/outer.h"\n#include <far.h>\n'
                               + (PROGRAMS / "plain.c").read_text(),
                   "common/outer.h": '#include "inner.h"\n', "common/inner.h": "",
                   "include/far.h": "#ifndef __OPTIMIZE__\n#error unoptimised\n#endif\n"})
    assert compiles("--cflags=-Iinclude")
    assert not compiles("--cflags", "-I include")
    assert compiles("--cflags", "-Iinclude -DFAST")
    write(sensei, {"common/inner.h": "/* changed */"})
    assert compiles("--cflags=-Iinclude")
    assert stored_files(sensei, "my") == ["common/inner.h", "common/outer.h", "include/far.h",
                                          "src/my.c"]
    assert sensei.sql("SELECT * FROM faults") == []
    message = sensei.refusal("run", "tetris", "src/my.c", "--cflags", "-Iinclude -O0", status=1)
    assert "far.h:2" in message and "#error unoptimised" in message
    sensei.env["CC"] = "no-such-compiler -w"
    assert "no-such-compiler: it is not installed" in sensei.refusal(
        "run", "tetris", "src/my.c", status=1)


def test_a_source_on_the_sdk_is_compiled_again_when_that_changes(sensei):
    def compiles(bot="my/my.c"):
        return "Compiling" in sensei("run", "tetris", bot, *SHORT).stderr

    home = sensei.folder / "home"
    for part in "include", "lib":
        shutil.copytree(BUILD / part, home / part)
    sensei.command = [shutil.copy(BUILD / "sensei", home)]
    sensei("new", "tetris", "my")
    assert compiles() and not compiles("twin=my/my.c")
    with open(home / "include/sensei/tetris.h", "a") as header:
        header.write("/* upgraded */\n")
    assert compiles("twin=my/my.c") and not compiles()
    assert sensei.sql("SELECT DISTINCT number FROM version") == [(1,)]


def test_a_compiled_program_and_a_script_with_a_shebang(sensei):
    subprocess.run(["cc", PROGRAMS / "plain.c", "-o", sensei.folder / "binary"], check=True)
    write(sensei, {"script": "#!/usr/bin/env -S python3 -u\r\nimport helper" + PYTHON_LOOP,
                   "helper.py": "", "shell.sh": "#!/bin/sh\nwhile read -r x; do echo DOWN; done"})
    assert play(sensei, "./binary", "./script", "cmd:./shell.sh fast") == [
        "binary@1", "script@1", "shell@1"]
    assert play(sensei, "cmd:./binary") == ["binary@1"]


def test_a_shim_gives_way_to_a_virtual_environments_interpreter(sensei):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "."], cwd=sensei.folder,
                   check=True)
    packages, = sensei.folder.glob("lib/python*/site-packages")
    write(sensei, {"shims/python3": f'#!/bin/sh\nexec "$(echo {sensei.folder})/bin/python3" "$@"',
                   packages / "installed.py": "", "my.py": "import installed" + PYTHON_LOOP})
    (sensei.folder / "shims/python3").chmod(0o755)
    sensei.env["PATH"] = f"{sensei.folder}/shims:{sensei.env['PATH']}"
    assert play(sensei, "cmd:python3 my.py") == play(sensei, "./my.py") == ["my@1"]


def test_an_interpreter_that_is_gone_is_looked_up_again(sensei):
    write(sensei, {"my.py": PYTHON_LOOP})
    play(sensei, "./my.py")
    sensei.sql("UPDATE version SET recipe = json_set(recipe, '$.interpreter', '/gone/python3')")
    assert play(sensei, "my") == ["my@1"]


def test_parameters_reach_a_command(sensei):
    check = "import os; assert os.getenv('SENSEI_PARAM_DEPTH') == '3'"
    write(sensei, {"my.py": check + PYTHON_LOOP})
    assert play(sensei, "./my.py:depth=3") == ["my@1:depth=3"]


def test_with_keeps_the_paths_that_work_by_hand(sensei):
    write(sensei, {"bots/my.py": "open('bots/data/w.txt'), open('data/w.txt')" + PYTHON_LOOP,
                   "bots/up.py": "open('../shared.txt'), open('data/w.txt')" + PYTHON_LOOP,
                   "bots/data/w.txt": "", "shared.txt": ""})
    play(sensei, "bots/my.py", "--with", "bots/data")
    play(sensei, "./up.py", "--with", "../shared.txt", "--with", "data", "--db", sensei.db,
         cwd=sensei.folder / "bots")


@pytest.mark.parametrize("name, source", [
    ("data.py", 'open("weights.txt")'),
    ("computed.py", '__import__("hel" + "per")'),
    ("data.js", 'require("fs").readFileSync("weights.txt");'),
    ("plugin.c", """
        #include <sensei/bot.h>
        #include <stdio.h>
        static size_t turn(void *bot, const char *input, size_t length, char *reply, size_t room)
        { return fgetc(fopen("weights.txt", "r")); }
        SENSEI_BOT = {SENSEI_BOT_HEAD, "tetris", NULL, NULL, turn, NULL};"""),
])
def test_a_file_that_was_left_behind_is_named_as_the_likely_reason(sensei, name, source):
    write(sensei, {name: source, "weights.txt": "1", "helper.py": ""})
    sensei("run", "tetris", name, *SHORT)
    [(cause,)] = sensei.sql("SELECT cause FROM faults")
    assert "a missing file or module" in cause and "--with" in cause


def test_links_to_a_script_and_to_its_folder(sensei):
    write(sensei, {"real/my.py": "import helper; open('w.txt')" + PYTHON_LOOP,
                   "real/helper.py": "", "real/w.txt": ""})
    (sensei.folder / "current").symlink_to("real")
    (sensei.folder / "my.py").symlink_to("real/my.py")
    assert (play(sensei, "current/my.py", "--with", "current/w.txt")
            == play(sensei, "./my.py", "--with", "real/w.txt") == ["my@1"])


def test_files_from_with_bring_their_imports_but_make_no_plugin(sensei):
    write(sensei, {"my.py": "import sys; sys.path.append('lib'); import far" + PYTHON_LOOP,
                   "lib/far.py": "import near", "near.py": "",
                   "other.c": "#include <sensei/bot.h>\nSENSEI_BOT;"})
    shutil.copy(PROGRAMS / "plain.c", sensei.folder)
    play(sensei, "./my.py", "./plain.c", "--with", "lib", "--with", "other.c")


def test_no_database_is_ever_stored_with_a_bot(sensei):
    write(sensei, {"my.py": "import os, sys; assert not os.path.exists(sys.argv[1])" + PYTHON_LOOP})
    play(sensei, "greedy")
    shutil.copy(sensei.db, sensei.folder / "innocent.txt")
    sqlite3.connect(sensei.folder / "other").executescript("CREATE TABLE t (c)").connection.close()
    play(sensei, "cmd:python3 my.py sensei.db innocent.txt .", "--with", ".")
    assert stored_files(sensei, "my") == ["my.py"]
    assert "is a database" in sensei.refusal("run", "tetris", "./my.py", "--with", "innocent.txt")


def test_allow_grants_a_path_but_never_the_database(sensei):
    book = sensei.folder / "large" / "book"
    write(sensei, {book: "", "my.py": f"open('{book}')" + PYTHON_LOOP})
    assert "could read" in refused(sensei, "./my.py", "--allow", ".")
    sensei("run", "tetris", "./my.py", *SHORT)
    assert "PermissionError" in latest_log(sensei)
    assert play(sensei, "./my.py", "--allow", "large") == play(sensei, "my") == ["my@1"]
    assert stored_files(sensei, "my") == ["my.py"]


def test_a_script_saved_on_windows_names_its_interpreter(sensei):
    script = f"\ufeff#!/usr/bin/python3{PYTHON_LOOP}".replace("\n", "\r\n")
    write(sensei, {"my": script.encode()})
    assert play(sensei, "./my") == ["my@1"]


def test_files_over_the_limit_are_refused(sensei):
    write(sensei, {"my.py": PYTHON_LOOP, "huge": ""})
    os.truncate(sensei.folder / "huge", 257 << 20)
    assert "256 MiB" in refused(sensei, "./my.py", "--with", "huge")


@pytest.mark.parametrize("command, part", [
    ("", "names no file"),
    (" ", "is empty"),
    ("python3 my.py | tee log", "no shell"),
    ("python3 my.py 2>log", "no shell"),
    ("python3 $HOME/my.py", "no shell"),
    ("DEPTH=3 python3 my.py", "put `env` in front"),
    ("python3 'my.py", "not closed"),
    ("python3 mi.py", "did you mean 'my.py'"),
    ("java -jar my.jar", "cannot read my.jar"),
    ("java Main", "no class Main"),
    ("no-such-program", "on the PATH"),
])
def test_bad_commands_are_refused(sensei, command, part):
    write(sensei, {"my.py": PYTHON_LOOP})
    assert part in refused(sensei, f"cmd:{command}")


def test_colleagues_folders_name_their_bots(sensei):
    write(sensei, {"eve/bot.py": PYTHON_LOOP, "fay/bot.py": "# mine" + PYTHON_LOOP,
                   "gus/main.py": "import brain" + PYTHON_LOOP, "gus/brain.py": ""})
    assert "write ./eve" in refused(sensei, "eve")
    assert play(sensei, "eve/", "fay/", "gus/") == ["eve@1", "fay@1", "gus@1"]
    for bots, is_told in [(("eve/bot.py", "fay/bot.py"), True),
                          (("eve/bot.py", "fay=fay/bot.py"), False),
                          (("eve/bot.py:depth=1", "eve/bot.py:depth=2"), False)]:
        notes = sensei("run", "tetris", *bots, *SHORT).stderr
        assert ("two versions of one bot" in notes) == is_told
