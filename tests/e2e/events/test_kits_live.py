"""The starter kits at an event: downloaded from a player's page, and started with one command."""
import os
import re
import signal
import subprocess

import pytest

from harness import wait_until
from kits import LANGUAGES, PLAY, SCRIPTED, download, environment, make_mischief, new_kit, run_in

EVENT = ("--name", "cup", "--tick-ms", 20, "--start")


def files_of(kit):
    return {str(path.relative_to(kit)): path.read_text()
            for path in kit.rglob("*") if path.is_file()}


@pytest.fixture
def start(sensei):
    """Starts a kit's command, and returns the file that takes its output."""
    started = []

    def start_kit(kit, *words):
        with open(kit / "output", "w") as output:
            started.append(subprocess.Popen(words, cwd=kit, env=environment(sensei), stdout=output,
                                            stderr=output, start_new_session=True))
        return kit / "output"

    yield start_kit
    for process in started:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_a_download_is_what_new_writes_with_the_address(sensei, host):
    player = host(*EVENT).register("Ann")
    for language in LANGUAGES:
        downloaded = files_of(download(player, language))
        written = files_of(new_kit(sensei, language, f"{language}-solver"))
        assert downloaded.pop("board-url.txt") == player.board_url + "\n"
        for files in downloaded, written:  # a download cannot know where the player's sensei lies
            files["Makefile"] = re.sub("(?m)^SENSEI = .*", "", files.get("Makefile", ""))
        assert downloaded == written
    run_in(sensei, sensei.folder / "down/c-solver", "make", "c-solver.so", "test")


def test_only_the_player_gets_their_kit(host):
    event = host(*EVENT)
    player, rival = event.register("Ann"), event.register("Bob", "b@example.com")
    kits = f"/codenjoy-contest/board/player/{player.id}/kits"
    nobodys = kits.replace(player.id, "nobody")
    for path in f"{kits}/js", f"{kits}/js?code={rival.code}", f"{nobodys}/js?code={player.code}":
        assert event.request(path).status == 403
    assert event.request(f"{kits}/cpp?code={player.code}").status == 404
    assert "/kits/" not in event.request(player.page.split("?")[0]).text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_downloaded_kit_clears_lines_and_outlasts_a_restart(host, start, language):
    event = host(*EVENT)
    player = event.register("Ann")
    output = start(download(player, language), *PLAY[language])
    wait_until(lambda: (player.row()["level"] or 0) >= 2)  # 20 lines; no level before a tick
    event.stop(signal.SIGKILL)
    event.start(event.port)
    wait_until(lambda: player.row()["connected"])
    wait_until(lambda: player.last_reply().endswith("DOWN"))
    assert player.code not in output.read_text()


@pytest.mark.parametrize("language", SCRIPTED)
def test_a_wrong_code_is_named_and_a_failing_solver_plays_on(sensei, host, start, language):
    player = host(*EVENT).register("Ann")
    kit = new_kit(sensei, language)
    refusal = run_in(sensei, kit, *PLAY[language], player.board_url + "0", succeeds=False)
    assert "refused the player or the code" in refusal.stderr
    make_mischief(kit, language)
    output = start(kit, *PLAY[language], player.board_url + "&game=tetris")
    wait_until(lambda: output.read_text().count("my bug") >= 5)  # no board comes before a reply


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_saved_url_is_read_as_windows_writes_it(sensei, host, start, language):
    player = host(*EVENT).register("Ann")
    kit = new_kit(sensei, language)
    (kit / "board-url.txt").write_bytes(f"\r\n {player.board_url} \r\n\r\n".encode("utf-16"))
    start(kit, *PLAY[language])
    wait_until(lambda: player.row()["connected"])


def test_the_c_kit_names_a_wrong_code(sensei, host):
    url = host(*EVENT).register("Ann").board_url
    refusal = run_in(sensei, new_kit(sensei, "c"), *PLAY["c"], f"URL={url}0", succeeds=False)
    assert "wrong code" in refusal.stderr
