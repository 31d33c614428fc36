"""The host's page of a ladder, and the projector."""
import signal

from handing_in import dropper, hand_in, send, verdict
from harness import wait_until
from hosting import Host, text_of
from ladders import AMPLE_TIME

TETRIS = ("tetris", "random", "--set", "ticks=5", *AMPLE_TIME)


class HostedRoyale(Host):
    command = ("host", "royale")


def test_the_host_manages_players_and_is_alone_in_seeing_them(ladder):
    cup = ladder(*TETRIS)
    cup.act("pause")
    cup.act("join-code", join_code="Dojo")
    assert cup.request("/join", {"name": "Eve", "email": "eve@example.org"}).status == 400
    ann, bob = (cup.join(name, join_code="dojo") for name in ("Ann", "Bob"))
    hand_in(ann, dropper())
    cup.act("rename", player=ann.id, name="<b>Ann")
    assert f"/player/{ann.id}?code=" in cup.act("new-link", status=200, player=ann.id).text
    assert cup.request(ann.page).status == 403
    cup.act("remove", player=bob.id)
    cup.act("notice", text="<i>Pizza</i>\r\nat six")
    assert "2,000 bytes" in cup.refusal("notice", text="é" * 1001)
    assert [(row["name"], row["version"], row["email"]) for row in cup.controls()["roster"]] == [
        ("<b>Ann", 1, "someone@example.org")]
    assert "print(" in cup.private(f"/player/{ann.id}/bot?version=1")
    for page in (cup.private("/host"), cup.request("/projector").text):
        assert "&lt;b&gt;Ann" in page and "&lt;i&gt;Pizza&lt;/i&gt;\nat six" in page
    shown = cup.request("/api/projector").text
    assert "example.org" not in shown and ann.id not in shown
    for path in ("/host", "/api/host", "/host/results.csv"):
        assert cup.request(path).status == 403
    assert cup.request("/host", {"action": "house-bot", "bot": "greedy"}).status == 403


def test_the_same_command_keeps_what_the_host_has_changed(ladder):
    cup = ladder(*TETRIS, "--closes", "2090-01-15 18:00Z")
    assert "has passed already" in cup.refusal("deadline", closes="2020-01-15 18:00")
    assert "is open already" in cup.refusal("reopen")
    cup.act("deadline", closes="2091-02-03 04:05+01:00")
    cup.act("uploads", state="off")
    cup.act("attributes", state="public")
    cup.act("retire", version_id=cup.controls()["house_bots"][0]["version_id"])
    cup.restart(signal.SIGKILL)
    now = cup.controls()
    assert now["ladder"]["deadline"]["at"] == "2091-02-03T03:05:00Z"
    assert (now["uploads"]["is_on"], now["overview"]["public_attributes"]) == (False, True)
    assert now["house_bots"] == []
    cup.act("restore", version_id=now["overview"]["retired_house_bots"][0]["version_id"])
    cup.act("deadline")
    now = cup.controls()
    assert (now["ladder"]["deadline"], now["house_bots"][0]["bot"]) == (None, "random")


def test_an_upload_that_came_in_time_counts(sensei, ladder):
    cup = ladder(*TETRIS)
    cup.act("pause")
    ann = cup.join("Ann")
    assert send(ann, dropper(before="__import__('time').sleep(0.1)"))[0] == 202
    cup.act("close")
    assert verdict(ann)["playing"] == 1
    wait_until(lambda: sensei.sql("SELECT 1 FROM ladder WHERE is_closed"))
    assert "Entries are closed" in text_of(cup.request("/projector").text)
    version_id = cup.controls()["roster"][0]["version_id"]
    assert "no such house bot" in cup.refusal("retire", version_id=version_id)
    assert "deadline has passed" in cup.refusal("house-bot", bot="other=random")
    assert "reopen the ladder first" in cup.refusal("final-size", players=2, games=2)


def test_host_starts_a_ladder_for_any_other_game(sensei):
    (sensei.folder / "rules.txt").write_text("No towers.")
    cup = HostedRoyale(sensei, "--name", "Cup", "--bot", "idle", "--closes", "2090-01-15 18:00",
                       "--rules", "rules.txt", "--starter", "rules.txt", "--disk-limit", "2G",
                       "--jobs", 1)
    assert "No towers." in cup.request("/rules").text
    assert sensei.sql("SELECT disk_limit FROM ladder") == [(2 << 30,)]
    cup.act("pause")
    cup.act("house-bot", bot="rush")
    assert "nobody" in cup.refusal("house-bot", bot="nobody")
    now = cup.controls()
    assert sorted(row["bot"] for row in now["house_bots"]) == ["idle", "rush"]
    assert (now["ladder"]["name"], now["uploads"]["is_on"]) == ("Cup", True)
    assert "15 Jan 2090, 18:00" in now["ladder"]["deadline"]["text"]
    cup.stop()
