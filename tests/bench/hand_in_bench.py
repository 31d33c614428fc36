"""Forty handed-in bots of four languages at 1 s ticks, while one more spins for ever and another is
being compiled. They have had a warm-up, as at an event."""
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timed_runs import figure

sys.path.append(str(Path(__file__).resolve().parent.parent / "e2e/support"))
from handing_in import dropper, send, state, verdict, zipped  # noqa: E402 (it needs the path above)
from harness import Sensei, wait_until  # noqa: E402
from hosting import Host  # noqa: E402
from kits import LANGUAGES, new_kit  # noqa: E402

BOTS, TICKS = 40, 8
# A test game is shorter than a round, so this passes it.
SPINNER = dropper(before="while __import__('os').environ['SENSEI_TICKS'] != '20': pass")
SLOW_TO_COMPILE = {"slow.cpp": """
constexpr long burn(long n) {
    for (long i = 0; i < 500; i++)
        for (long j = 0; j < 1000; j++) n ^= i + j;
    return n;
}
""" + "".join(f"static_assert(burn({number}) != -1);\n" for number in range(1000))}


def as_jar(kit):
    """Ten runs of javac would take most of the benchmark's time."""
    subprocess.run(["javac", "-d", "classes", *kit.glob("src/*.java")], cwd=kit, check=True)
    subprocess.run(["jar", "cfe", "bot.jar", "Main", "-C", "classes", "."], cwd=kit, check=True)
    return {"bot.jar": (kit / "bot.jar").read_bytes()}


def packed(kit):
    if kit.name == "java":
        return as_jar(kit)
    return zipped({str(path.relative_to(kit)): path.read_bytes()
                   for path in kit.rglob("*") if path.is_file()})


def measure(sensei):
    kits = [packed(new_kit(sensei, language)) for language in LANGUAGES]
    event = Host(sensei, "--uploads", "--start")
    players = [event.register(f"player {number}") for number in range(BOTS)]
    spinner, compiler = event.register("spinner"), event.register("compiler")
    started = time.monotonic()
    for player, files in [*zip(players, kits * BOTS), (spinner, SPINNER)]:
        send(player, files)
    assert all(verdict(player)["playing"] for player in [*players, spinner])
    figure("hand_in_41_uploads_s", time.monotonic() - started)
    wait_until(lambda: all(row["thinking_us"] for row in event.controls()["roster"][:BOTS]))

    send(compiler, SLOW_TO_COMPILE)
    event.act("start-round", ticks=TICKS)
    event.await_break()
    assert state(compiler)["upload"] == "checking"
    late = dict(sensei.sql("SELECT bot, penalties ->> 'late' FROM results WHERE round = 1"))
    assert late.pop("spinner") > 0
    figure("hand_in_missed_ticks", event.controls()["missed_ticks"])
    figure("hand_in_late_ticks", sum(late.values()))
    event.stop()


with tempfile.TemporaryDirectory() as folder:
    program = Sensei(Path(folder))
    try:
        measure(program)
    finally:
        program.stop_all()
