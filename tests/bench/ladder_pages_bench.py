"""Every page of a running ladder of 200 players, 2,000 versions and a million games, while real
games are played without a break; and the share of the CPU that goes to anything but playing them.

usage: ladder_pages_bench.py [DATABASE], where a copy of one that `ladder_fit_bench 2 1000000 FILE`
has kept saves a minute.
"""
import html
import http.client
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timed_runs import BUILD, figure, p95

sys.path.append(str(Path(__file__).resolve().parent.parent / "e2e/support"))
from harness import Sensei, wait_until  # noqa: E402 (it needs the path above)
from ladders import Ladder  # noqa: E402

SAMPLES = 40
OF_RUSH = "FROM version rush WHERE rush.name = 'rush'"


def make_playable(sensei):
    """Each invented version gets the files of `rush`."""
    sensei("run", "royale", "rush", "idle", "--seeds", 1, "--name", "beside")
    sensei.sql("INSERT INTO version_file SELECT entry.version_id, path, hash, executable, built"
               " FROM ladder_entry entry, version_file file"
               f" WHERE file.version_id = (SELECT id {OF_RUSH})")
    sensei.sql(f"UPDATE version SET recipe = json_patch(recipe, (SELECT rush.recipe {OF_RUSH}))"
               " WHERE id IN (SELECT version_id FROM ladder_entry)")


def addresses(sensei, ladder):
    link = ladder.act("new-link", status=200, player="player0").text
    code = re.search(r"/player/player0\?code=(\d+)", html.unescape(link))[1]
    played = "SELECT max(game_id) FROM results WHERE bot = 'player0' AND game_id > 1000004"
    game = wait_until(lambda: sensei.sql(played)[0][0])
    return {
        "standings": "/", "standings_api": "/api/", "projector": "/projector", "join": "/join",
        "history": "/api/tournaments/cup/history",
        "rules": "/rules", "host": "/host", "player": f"/player/player0?code={code}",
        "own_game": f"/player/player0/games/{game}?code={code}", "game": f"/games/{game}",
        "tournaments": "/tournaments", "bots": "/bots", "bot": "/bots/player0",
        "house_bot": "/bots/house", "games": "/games?tournament=cup",
        "losses": "/games?tournament=cup&bot=player0&result=loss",
        "faults": "/games?tournament=cup&status=fault", "compare": "/compare?a=player0&b=player1",
    }


def time_ms(ladder, path, sample):
    """Each address is new, so that none is answered from the cache."""
    connection = http.client.HTTPConnection("127.0.0.1", ladder.port)
    headers = {"Accept-Encoding": "gzip", "Authorization": f"Bearer {ladder.key}"}
    started = time.perf_counter()
    connection.request("GET", f"{path}{'&' if '?' in path else '?'}n={sample}", headers=headers)
    response = connection.getresponse()
    response.read()
    taken_ms = 1e3 * (time.perf_counter() - started)
    connection.close()
    assert response.status == 200, path
    return taken_ms


def report_pages(sensei, ladder):
    paths = addresses(sensei, ladder)
    games_before = sensei.sql("SELECT sum(games) FROM tournament")[0][0]
    times = {key: [] for key in paths}
    for sample in range(SAMPLES):
        for key, path in paths.items():
            times[key].append(time_ms(ladder, path, sample))
    assert sensei.sql("SELECT sum(games) FROM tournament")[0][0] > games_before
    slow = {key: p95(taken) for key, taken in times.items()}
    for key, p95_ms in slow.items():
        figure(f"ladder_page_{key}_p95_ms", p95_ms)
    figure("ladder_pages_slowest_p95_ms", max(slow.values()))
    figure("ladder_pages_together_p95_ms", p95(sum(times.values(), [])))
    figure("ladder_page_retired_ms", time_ms(ladder, "/?retired=yes", 0))


def thread_cpu_s(pid, name):
    """Of the oldest thread of that name, since those that it starts inherit the name."""
    for task in sorted(Path(f"/proc/{pid}/task").iterdir(), key=lambda task: int(task.name)):
        if (task / "comm").read_text().strip() == name:
            return int((task / "schedstat").read_text().split()[0]) / 1e9
    raise LookupError(f"no thread is called {name}")


def report_play_thread(ladder, seconds=60):
    """That thread chooses the games, stores them and fits the ratings."""
    before_s = thread_cpu_s(ladder.process.pid, "play")
    time.sleep(seconds)
    used_s = thread_cpu_s(ladder.process.pid, "play") - before_s
    figure("ladder_play_thread_percent", 100 * used_s / seconds / len(os.sched_getaffinity(0)))


def main():
    with tempfile.TemporaryDirectory() as folder:
        sensei = Sensei(Path(folder))
        if sys.argv[1:]:
            shutil.copy(sys.argv[1], sensei.db)
        else:
            subprocess.run([BUILD / "tests/ladder_fit_bench", "2", "1000000", sensei.db],
                           check=True, stdout=subprocess.DEVNULL)
        make_playable(sensei)
        ladder = Ladder(sensei, "royale", "--name", "cup", "--games", 10**9)
        try:
            report_pages(sensei, ladder)
            report_play_thread(ladder)
        finally:
            sensei.stop_all()


if __name__ == "__main__":
    main()
