import json
import urllib.request

from hosting import Host


def test_an_event_without_results_leaves_the_stored_leaderboard_in_front(sensei):
    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=5", "--name", "stored")
    host = Host(sensei, "--name", "live", "--start", "--bot", "random")
    assert f"Results    {host.url}/\n" in host.printed
    with urllib.request.urlopen(f"{host.url}/api/") as answer:
        assert json.load(answer)["name"] == "stored"
