"""A player's way through a ladder: registration, uploads, versions and results."""
import html
import re
import subprocess

from handing_in import choose, dropper, hand_in, send, state
from harness import wait_until
from ladders import AMPLE_TIME
from refereeing import BOT, add_sums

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
    assert re.search(rf"/player/{ann.id}/games/\d+\?code={ann.code}",
                     host.request(ann.page.replace("?", "/bot?")).text)
    wait_until(lambda: len(own_page(ann, "&limit=11")["games"]) == 11)
    assert len(own_page(ann)["games"]) == 10 and "limit=200" in host.request(ann.page).text
    assert "'limit' must be" in host.request("/api" + ann.page + "&limit=201").text
    host.act("rename", player=ann.id, name="Anne")
    assert {row["bot"]: row["other_name"] for row in own_page(ann)["rivals"]} == {"Ann": "Anne",
                                                                                  "random": None}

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


def test_the_pages_curl_line_tells_the_outcome_which_survives_a_kill(sensei, ladder):
    host = ladder(*SHORT_TETRIS)
    ann = host.join("Ann")
    line = html.unescape(re.search(r'id="curl">(.*)</pre>', host.request(ann.page).text)[1])
    folder = sensei.folder / "mine"
    folder.mkdir()

    def upload(name, source, flags=""):
        (folder / name).write_text(source)
        printed = subprocess.check_output(f"{line} -s {flags}", shell=True, cwd=folder, text=True)
        (folder / name).unlink()
        return printed

    assert re.search(r"bot.c:1:.*error.*\nRefused: ", upload("bot.c", "int main() { oops }"), re.S)
    assert upload("bot.py", dropper()["bot.py"]) == "Accepted as version 1, and entered.\n"
    kept = upload("bot.py", dropper("LEFT,DOWN")["bot.py"], "-F enter=no")
    assert kept == "Accepted as version 2, but not entered.\n"
    host.restart()
    assert [row["version"] for row in own_page(ann)["versions"]] == [2, 1] and playing(ann) == [1]
    assert send(ann, dropper(), enter="maybe") == (400, {"error": "'enter' must be yes or no",
                                                         "status": 400})


def test_a_player_sees_the_cause_of_their_own_faults_only(sensei, ladder):
    add_sums(sensei, "--turns=22", "--json")
    host = ladder("sums", *AMPLE_TIME, "--set", "first-turn-ms=60000")
    ann, bob = host.join("Ann"), host.join("Bob")
    hand_in(ann, {"bot.py": BOT.format(gain=1, statements="if turn == 21: sys.exit(77)")})
    hand_in(bob, {"bot.py": BOT.format(gain=1, statements="pass")})
    page = wait_until(lambda: (now := own_page(ann))["shown"]["rank"] and now)
    assert (page["shown"]["rank"], page["shown"]["wins"]) == (2, 0)
    assert page["losses"] == page["games"] and "code 77" in page["faults"][0]["cause"]
    assert [(row["bot"], row["losses"] > 0) for row in page["rivals"]] == [("Bob", True),
                                                                           ("Ann", False)]
    assert "code 77" in host.request(ann.page).text
    assert "code 77" not in str(own_page(bob))
    hand_in(bob, {"bot.py": BOT.format(gain=2, statements="pass")})
    rival = next(row for row in own_page(ann)["rivals"] if row["bot"] == "Bob")
    assert rival["version"] == 2 and rival["earlier"]["losses"] > 0 == rival["earlier"]["wins"]
    wrong = ann.page.replace(ann.code, bob.code)
    assert (host.request(wrong).status, host.request("/api" + wrong).status) == (403, 404)
