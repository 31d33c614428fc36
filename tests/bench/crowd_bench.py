"""An event of 1,000 players in the round after its tenth, with every player's page, the host's and
100 results pages open; and the CPU time of its pages, against an event of 100."""
import heapq
import multiprocessing
import random
import re
import select
import socket
import statistics
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from host_bench import alongside, connect, hosted, loop_cpu_ms, play
from timed_runs import figure, p95

from harness import cpu_seconds
from hosting import allow_many_sockets

ROUNDS, RESULTS_TABS, SECONDS = 10, 100, 20
RESULTS_PAUSE_S = 1  # as in refresh.js
COUNTS = {kind: multiprocessing.Value("i") for kind in ("player", "results", "other", "failed")}


class Tab:
    """Fetches its page again and again as the page's script does, with a browser's headers."""

    def __init__(self, port, path, kind, key=""):
        self.port, self.path, self.kind, self.key, self.etag = port, path, kind, key, b""

    def ask(self):
        self.answer = bytearray()
        self.socket = socket.create_connection(("127.0.0.1", self.port))
        self.socket.sendall(b"GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
                            b"Authorization: Bearer %s\r\nIf-None-Match: %s\r\n\r\n"
                            % (self.path.encode(), self.key.encode(), self.etag))

    def load(self):
        self.ask()
        while data := self.socket.recv(1 << 16):
            self.answer += data
        self.finish()

    def finish(self):
        """Returns the seconds until it asks again."""
        self.socket.close()
        head, _, body = bytes(self.answer).partition(b"\r\n\r\n")
        ok = head[9:12] in (b"200", b"304")
        COUNTS[self.kind if ok else "failed"].value += 1
        if ok and self.kind != "results":
            return int(re.search(rb'data-refresh-ms="(\d+)', zlib.decompress(body, 31))[1]) / 1e3
        if ok:
            self.etag = re.search(rb"ETag: (\S+)", head)[1]
        return RESULTS_PAUSE_S


def keep_open(tabs):
    poller, asking = select.epoll(), {}
    due = sorted((time.monotonic() + random.random(), number) for number in range(len(tabs)))
    while True:
        if due and due[0][0] <= time.monotonic():
            number = heapq.heappop(due)[1]
            tabs[number].ask()
            asking[tabs[number].socket.fileno()] = number
            poller.register(tabs[number].socket, select.EPOLLIN)
        for fd, _ in poller.poll(max(due[0][0] - time.monotonic(), 0) if due else None):
            tab = tabs[asking[fd]]
            if data := tab.socket.recv(1 << 16):
                tab.answer += data
            else:
                heapq.heappush(due, (time.monotonic() + tab.finish(), asking.pop(fd)))


def play_rounds(event, player_count):
    with ThreadPoolExecutor(8) as pool:
        players = list(pool.map(event.register, (f"player {n}" for n in range(player_count))))
    alongside(play, connect(players), 3600)
    for _ in range(ROUNDS):
        event.act("start-round", ticks=3, turn_ms=40)
        event.await_break()
    assert event.sensei.stored_games() == ROUNDS * player_count
    return players


def results_path(event):
    return f"/tournaments/{quote(event.state()['name'])}"


def page_costs_ms(event, player):
    """A parameter that is new each time keeps the server from using a copy again."""
    paths = {"results": f"{results_path(event)}?", "results_api": f"/api{results_path(event)}?",
             "tournaments": "/tournaments?", "bots": "/bots?", "games": "/games?",
             "best_games": f"/games?tournament={quote(event.state()['name'])}&sort=highest&",
             "game": "/games/1?", "projector": "/projector?", "player": f"{player.page}&",
             "host": "/host?", "csv": "/host/results.csv?"}

    def cost_ms(path):
        before = cpu_seconds(event.process)
        event.private(path)
        return 1e3 * (cpu_seconds(event.process) - before)

    return {key: statistics.median(cost_ms(f"{path}try={number}") for number in range(5))
            for key, path in paths.items()}


def time_ms(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return 1e3 * (time.perf_counter() - started)


def sample(measure, pause_s):
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        yield measure()
        time.sleep(random.uniform(0, 2 * pause_s))


def host_tab(event):
    return Tab(event.port, "/host", "other", event.key)


def projector_ms(event):
    return time_ms(Tab(event.port, "/projector", "other").load)


def pause_and_resume_ms(event):
    """Until the host has the page to which Pause leads."""
    taken_ms = time_ms(event.act, "pause") + time_ms(host_tab(event).load)
    event.act("resume")
    return taken_ms


def projector_after_ticks_ms(event):
    """The projector asks just after each tick, when the server is busiest."""
    time.sleep(event.state()["refresh_ms"] / 1e3)
    return projector_ms(event)


def measure_crowd(event, players):
    event.act("start-round", ticks=3600, turn_ms=1000)
    missed_before = event.controls()["missed_ticks"]
    results = results_path(event)
    alongside(keep_open, [Tab(event.port, f"{player.page}&live=1", "player") for player in players]
              + [Tab(event.port, results, "results") for _ in range(RESULTS_TABS)]
              + [host_tab(event)])
    time.sleep(2)
    started, cpu_s, loop_ms = time.monotonic(), cpu_seconds(event.process), loop_cpu_ms(event)
    counts = {kind: count.value for kind, count in COUNTS.items()}
    with ThreadPoolExecutor(1) as pool:
        after_ticks = pool.submit(list, sample(lambda: projector_after_ticks_ms(event), 0))
        at_any_time = list(sample(lambda: projector_ms(event), 0.05))
    seconds = time.monotonic() - started
    figure("crowd_projector_p95_ms", max(p95(at_any_time), p95(after_ticks.result())))
    figure("crowd_server_cpu_percent", 100 * (cpu_seconds(event.process) - cpu_s) / seconds)
    figure("crowd_loop_cpu_percent", (loop_cpu_ms(event) - loop_ms) / 10 / seconds)
    for kind in ("player", "results"):
        figure(f"crowd_{kind}_pages_per_s", (COUNTS[kind].value - counts[kind]) / seconds)
    figure("crowd_pause_p95_ms", p95(list(sample(lambda: pause_and_resume_ms(event), 0.1))))
    figure("crowd_missed_ticks", event.controls()["missed_ticks"] - missed_before)
    figure("crowd_failed_requests", COUNTS["failed"].value)
    assert len(multiprocessing.active_children()) == 2, "the bots or the tabs have failed"


def main():
    allow_many_sockets()
    with hosted(1000) as event:
        few_ms = page_costs_ms(event, play_rounds(event, 100)[-1])
    with hosted(1000) as event:
        players = play_rounds(event, 1000)
        many_ms = page_costs_ms(event, players[-1])
        for key in many_ms:
            figure(f"crowd_{key}_cpu_ms", many_ms[key])
            figure(f"crowd_{key}_growth_ratio", many_ms[key] / few_ms[key])
        figure("crowd_most_growth_ratio", max(many_ms[key] / few_ms[key] for key in many_ms))
        measure_crowd(event, players)


main()
