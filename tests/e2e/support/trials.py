"""Private trials on a running ladder."""
import json

from harness import wait_until


def own(player, path, code=None):
    """The address of something of that player's, under /player/ID."""
    return f"/player/{player.id}{path}?code={code or player.code}"


def ask_for_trial(player, *rivals, version="", status=202):
    """The player's trials, or the refusal."""
    form = [("version", version), *(("rival", rival) for rival in rivals)]
    answer = player.host.request("/api" + own(player, "/trials"), form)
    assert answer.status == status, answer.text
    return json.loads(answer.text) if status == 202 else json.loads(answer.text)["error"]


def trials_of(player):
    return player.host.json("/api" + own(player, "/trials"))


def latest_trial(player):
    """Once it has stopped waiting."""
    return wait_until(lambda: (trial := trials_of(player)[0])["state"] != "waiting" and trial)


def play_trial(player, *rivals, version=""):
    ask_for_trial(player, *rivals, version=version)
    return latest_trial(player)
