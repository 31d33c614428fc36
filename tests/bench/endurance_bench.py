"""What a ladder holds after at least 30,000 games, 400 uploads and the views of its pages
meanwhile, against what it held after a quarter of that. Each upload retires a version, and the disk
limit is reached early. `endurance_bench.py GAMES referee` plays a referee's game instead of Tetris.
"""
import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

from timed_runs import figure

sys.path.append(str(Path(__file__).resolve().parent.parent / "e2e/support"))
from handing_in import hand_in  # noqa: E402 (it needs the path above)
from harness import Sensei, plugin  # noqa: E402
from ladders import AMPLE_TIME, Ladder, disk_bytes, noisy_bot  # noqa: E402
from refereeing import BOT, add_sums, adder  # noqa: E402
from trials import own  # noqa: E402

GAMES = int(sys.argv[1]) if sys.argv[1:] else 30_000
IS_REFEREED = "referee" in sys.argv
PLAYERS, UPLOADS, LIMIT_MIB = 40, min(400, GAMES // 20), 128


def start(sensei):
    if IS_REFEREED:
        add_sums(sensei)
    game = (("sums", adder(sensei, "one", 1), adder(sensei, "two", 2)) if IS_REFEREED else
            ("tetris", noisy_bot(16), "--set", "ticks=2", *AMPLE_TIME))
    # --games keeps it from resting. It plays past GAMES for as long as the uploads take.
    return Ladder(sensei, *game, "--games", 10**9, "--disk-limit", f"{LIMIT_MIB}M")


def version(number):
    if IS_REFEREED:
        return {"bot.py": BOT.format(gain=number, statements="pass")}
    return {"bot.so": Path(plugin("log_noise")).read_bytes() + str(number).encode()}


def view_pages(cup, player):
    for game in cup.json("/api/games")["games"][:1]:
        for path in (f"/games/{game['id']}", f"/api/games/{game['id']}/frames/0"):
            assert cup.request(path).status == 200
    for path in ("/", "/bots", "/rules", player.page):
        assert cup.request(path).status == 200


def holdings(sensei, cup):
    process = Path(f"/proc/{cup.process.pid}")
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    return {"memory_kb": int(status["VmRSS"].split()[0]), "threads": int(status["Threads"]),
            "descriptors": len(list((process / "fd").iterdir())),
            "temporary_files": len(list(Path(sensei.env["TMPDIR"]).rglob("*")))}


def measure(sensei):
    cup = start(sensei)
    players = [cup.join(f"Player {number}") for number in range(min(PLAYERS, UPLOADS // 5))]
    early, late, uploads, views, most_bytes = [], [], 0, 0, 0
    while (done := min(sensei.stored_games() / GAMES, uploads / UPLOADS)) < 1:
        player = players[uploads % len(players)]
        if uploads <= UPLOADS * sensei.stored_games() / GAMES:
            hand_in(player, version(uploads))
            cup.request(own(player, "/trials"), {"version": ""})
            uploads += 1
        view_pages(cup, player)
        views += 7
        most_bytes = max(most_bytes, disk_bytes(sensei.db))
        with contextlib.suppress(FileNotFoundError):  # a folder went while it was listed
            if 0.2 < done < 0.3 or done > 0.9:
                (late if done > 0.9 else early).append(holdings(sensei, cup))
        time.sleep(0.05)
    for key in early[0]:
        for when, samples in (("early", early), ("late", late)):
            figure(f"endurance_{when}_{key}", statistics.median(one[key] for one in samples))
    figure("endurance_games", sensei.stored_games())
    figure("endurance_uploads", uploads)
    figure("endurance_page_views", views)
    figure("endurance_pruned_games", sensei.sql("SELECT sum(pruned) FROM game")[0][0])
    figure("endurance_disk_limit_mb", LIMIT_MIB * 2**20 / 1e6)
    figure("endurance_most_disk_mb", most_bytes / 1e6)
    cup.stop()
    assert sensei.sql("SELECT sum(games) FROM summary") == sensei.sql("SELECT count(*) FROM result")


with tempfile.TemporaryDirectory() as folder:
    program = Sensei(Path(folder))
    program.restart_watchdog = lambda: None  # it may take longer than any test
    (program.folder / "temporary").mkdir()
    program.env["TMPDIR"] = str(program.folder / "temporary")
    try:
        measure(program)
    finally:
        program.stop_all()
