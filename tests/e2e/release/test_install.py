"""The tree that `cmake --install` makes."""
import os
import re
import shlex
import subprocess
import urllib.request

import pytest

from harness import BUILD, TESTS, Sensei
from installed import AS_ORDINARY_USER, NOBODY, public_folder
from ladders import AMPLE_TIME


def without_checkout():
    """The words in front of a command that runs as an ordinary user, to whom the checkout and the
    build are empty folders."""
    hide = "".join(f"mount -t tmpfs none {shlex.quote(str(folder))}; "
                   for folder in (BUILD, TESTS.parent))
    enter = ["unshare", "--mount", *([] if AS_ORDINARY_USER else ["--map-root-user"])]
    leave = AS_ORDINARY_USER or ["unshare", f"--map-user={NOBODY}", f"--map-group={NOBODY}"]
    words = [*enter, "sh", "-ec", hide + 'exec "$@"', "sh", *leave]
    if subprocess.run([*words, "true"]).returncode != 0:
        pytest.skip("this machine allows no private mounts")
    return words


@pytest.fixture
def user(installed_tree):
    """Runs any command, with the installed tree on its paths."""
    with public_folder() as folder:
        shell = Sensei(folder, without_checkout())
        shell.env.update(PATH=f"{installed_tree}/bin:/usr/bin:/bin", HOME=str(folder),
                         TMPDIR=str(folder), PKG_CONFIG_PATH=f"{installed_tree}/lib/pkgconfig")
        yield shell
        shell.stop_all()


def test_an_ordinary_user_writes_plays_and_serves_a_bot(user):
    assert user("id", "-u").stdout != "0\n"
    user("test", "-e", BUILD / "sensei", status=1)
    user("sensei", "new", "tetris", "my")
    user("make", "-C", "my")
    user("sensei", "run", "tetris", "my/my.so", "source=my/my.c", "random", "--seeds", 2,
         "--seed", 1, "--set", "ticks=50", *AMPLE_TIME)
    ratings = {row["bot"]: row["rating"] for row in user.json("sensei", "standings")}
    assert ratings["my"] == ratings["source"] > ratings["random"]

    server = user.start("sensei", "serve", "--listen", "127.0.0.1:0")
    address = re.search(r"http://\S+/", server.stdout.readline())[0]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    page = direct.open(address).read().decode()
    assert "source" in page
    parts = re.findall(r'"/(static/[^"]+)"', page)
    assert parts and all(direct.open(address + part).read() for part in parts)


def test_pkg_config_builds_a_bot(user):
    user("sensei", "new", "royale", "my")
    flags = shlex.split(user("pkg-config", "--cflags", "--libs", "sensei").stdout)
    user("cc", "-shared", "-fPIC", "-o", "my.so", "my/my.c", *flags)
    user("sensei", "run", "royale", "./my.so", "idle", "--seeds", 1, *AMPLE_TIME)
    assert user.sql("SELECT DISTINCT status FROM results") == [("ok",)]
    version = user("pkg-config", "--modversion", "sensei").stdout
    assert user("sensei", "--version").stdout == f"sensei {version}"


def test_every_part_of_the_build_is_installed(installed_tree):
    parts = [path.relative_to(BUILD) for folder in ("lib", "include")
             for path in (BUILD / folder).rglob("*")]
    assert parts and not [part for part in parts if not (installed_tree / part).exists()]
    notice = (installed_tree / "share/doc/sensei/copyright").read_text()
    assert (TESTS.parent / "LICENSE").read_text() in notice and "Chart.js Contributors" in notice


def test_the_man_page_says_all_that_the_help_does(sensei, installed_tree):
    source = subprocess.check_output(["zcat", installed_tree / "share/man/man1/sensei.1.gz"])
    shown = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou"], input=source,
                           capture_output=True, check=True)
    assert shown.stderr == b""
    page = " ".join(shown.stdout.decode().split())
    commands = re.findall(r"^  ([a-z-]+) ", sensei("--help").stdout, re.MULTILINE)
    assert "run" in commands
    for command in commands:
        for line in sensei(command, "--help").stdout.splitlines():
            assert " ".join(re.sub(r"^usage:|\[FLAG...\]$|^Flags:$", "", line).split()) in page


def offers(sensei, tree, line, word=None):
    """What Tab offers at the end of the line. Bash starts a new `word` after = and at @."""
    script = """source "$1/share/bash-completion/completions/sensei"
                COMP_LINE=$2 COMP_POINT=${#2}
                _sensei "$1/bin/sensei" "$3"
                printf '%s\\n' "${COMPREPLY[@]}" """
    word = line.split(" ")[-1] if word is None else word
    printed = subprocess.check_output(["bash", "-c", script, "bash", tree, f"sensei {line}", word],
                                      cwd=sensei.folder, env=sensei.env, text=True)
    return set(printed.splitlines()) - {""}


def test_completion_of_commands_flags_games_and_options(sensei, installed_tree):
    for line, expected in {
        "stand": {"standings"}, "help stand": {"standings"}, "--db x stand": {"standings"},
        "--v": {"--version"}, "--db ": set(), "nonsense --jo": set(), "run $GAME t": set(),
        "run --jo": {"--jobs"}, "run ": {"tetris", "royale"}, "run --jobs 2 t": {"tetris"},
        "run royale idle rush ch": {"chokudai"}, "run tetris ch": set(),
        "compare tetris beam g": {"greedy"}, "compare tetris beam greedy ": set(),
        "run royale --set le": {"league="}, "run tetris --set le": {"levels="},
        "run tetris --format ": {"all", "knockout"}, "standings ": set(), "verify ": set(),
    }.items():
        assert offers(sensei, installed_tree, line) == expected, line
    assert offers(sensei, installed_tree, "run tetris --set=levels=e", "e") == {"easy"}
    assert os.listdir(sensei.folder) == []


def test_completion_of_tournaments_and_bots(sensei, installed_tree):
    for name, width in ("cup $(id)", 1), ("league", 2):
        sensei("run", "tetris", f"mine=beam:width={width}", "--seeds", 1, "--set", "ticks=1",
               "--name", name, "--db", "my db")
    sensei("bots", "mine@1", "--tag", "best", "--db", "my db")
    sensei("referee", "dice", "cmd:echo {SEED} {PLAYERS}", "--db", "my db")
    for line, word, expected in [
        ("standings ", "", {r"cup\ \$\(id\)", "league"}),
        (r"standings cup\ ", r"cup\ ", {r"cup\ \$\(id\)"}),
        ('standings "', "", {"league"}),
        ("run tetris --name=l", "l", {"league"}),
        ("run royale --name l", "l", set()),
        ("run dice --name l", "l", set()),
        ("run dice m", "m", set()),
        ("host dice --set t", "t", {"turn-ms="}),
        ("new tetris l", "l", set()),
        ("withdraw league m", "m", {"mine"}),
        ("bots mine@", "@", {"@1", "@2", "@best", "@previous"}),
    ]:
        assert offers(sensei, installed_tree, f"--db 'my db' {line}", word) == expected, line
