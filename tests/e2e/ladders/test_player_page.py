"""A player's way through a ladder: registration, uploads, versions and results."""
import re

from handing_in import choose, dropper, hand_in, state
from harness import wait_until
from ladders import AMPLE_TIME

SHORT_TETRIS = ("tetris", "random", "--set", "ticks=5", *AMPLE_TIME)


def own_page(player, more=""):
    return player.host.json("/api" + player.page + more)


def playing(player):
    return [row["version"] for row in own_page(player)["versions"] if row["is_playing"]]


def test_a_player_enters_versions_goes_back_and_retires(ladder):
    host = ladder(*SHORT_TETRIS)
    form = host.request("/join").text
    assert "Join the ladder" in form and "event" not in form and "odenjoy-contest" not in form
    assert host.request("/codenjoy-contest/register").status == 404
    ann = host.join("Ann")
    hand_in(ann, dropper())
    wait_until(lambda: own_page(ann)["games"])
    assert re.search(rf"/player/{ann.id}/games/\d+\?code={ann.code}", host.request(ann.page).text)

    kept = hand_in(ann, dropper("LEFT,DOWN"), enter="no")
    assert (kept["version"], kept["entered"], playing(ann)) == (2, False, [1])
    choose(ann, 2)
    assert playing(ann) == [2]
    assert own_page(ann, "&version=1")["games"]
    choose(ann, 1)
    assert playing(ann) == [1]
    public = host.request(f"/player/{ann.id}")
    assert public.headers["Location"] == "/bots/Ann@1?tournament=tetris-ladder"
    choose(ann, "none")
    assert playing(ann) == [] and state(ann)["playing"] is None
    assert "LEFT,DOWN" in host.request(ann.page.replace("?", "/bot?version=2&")).text
