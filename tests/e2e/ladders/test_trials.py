"""Private trials."""
import shutil
import signal

from handing_in import dropper, hand_in
from harness import Sensei
from hosting import text_of
from ladders import AMPLE_TIME
from trials import ask_for_trial, latest_trial, own, play_trial, trials_of

TETRIS = ("tetris", "--set", "ticks=5", *AMPLE_TIME)

NOISE = "turn or print(__import__('secrets').token_urlsafe(3 << 20), file=sys.stderr)"
# Each seat scores what it replies. It fails on a 13, but not in an upload's check, where all seats
# have one.
HIGHEST = """\
shift
scores=$(for bot; do echo go | "$bot"; done)
[ "$(echo "$scores" | sort -u | grep -c .)" = 1 ] || ! echo "$scores" | grep -x 13 >&2 || exit 1
echo "$scores"
"""


def saying(reply):
    return dropper(str(reply), f"print('says {reply}', file=sys.stderr)")


def labels(trial):
    return [f"{player['bot']}@{player['version']}" for player in trial["players"]]


def all_but_trials(sensei):
    tables = sensei.sql("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> ?",
                        "ladder_trial")
    return {table: sensei.sql(f"SELECT * FROM {table}") for [table] in tables}


def test_a_trial_is_played_while_the_ladder_rests_and_changes_nothing_else(sensei, ladder):
    cup = ladder(*TETRIS)
    ann = cup.join("Ann")
    assert ask_for_trial(ann, status=400) == "upload a bot first"
    for reply in ("DOWN", "LEFT"):
        hand_in(ann, saying(reply), enter="no")
    before = all_but_trials(sensei)

    assert labels(play_trial(ann)) == ["Ann@2"]
    form = cup.request(own(ann, "/trials"), {"version": 1, "rival": "Ann@2"})
    assert (form.status, form.headers["Location"]) == (303, ann.page + "#trials")
    assert labels(latest_trial(ann)) == ["Ann@1", "Ann@2"]
    assert all_but_trials(sensei) == before

    games = [cup.json("/api" + own(ann, f"/trials/{trial}/games/{game}"))
             for trial, game in [(1, 1), (2, 1), (2, 2)]]
    assert games[0]["seed"] != games[1]["seed"] == games[2]["seed"]
    assert [game["players"][0]["log"][0]["text"] for game in games] == [
        "says LEFT", "says DOWN", "says LEFT"]
    frames = cup.json("/api" + own(ann, "/trials/2/games/1/frames/0"))
    assert (frames[4]["plays"][0]["reply"], frames[4]["plays"][0]["log"]) == ("DOWN", "says DOWN\n")
    assert own(ann, "/trials/2/games/2") in cup.request(ann.page).text
    for path in ("3/games/1", "0/games/1", "x/games/1", "1/games/2", "1/games/1/frames",
                 "1/games/1/log/99", "1/games/1/log/0/0", "1/games/1/nothing"):
        assert cup.request("/api" + own(ann, f"/trials/{path}")).status == 404, path


def test_trials_are_limited_and_outlast_a_restart(sensei, ladder):
    cup = ladder(*TETRIS)
    ann = cup.join("Ann")
    hand_in(ann, saying("DOWN"), enter="no")
    assert "'version' must be" in ask_for_trial(ann, version=2, status=400)
    assert "at most 1 rival" in ask_for_trial(ann, 1, 1, status=400)
    for _ in range(6):
        play_trial(ann)
    sensei.sql("UPDATE ladder_trial SET created_at = strftime('%Y-%m-%dT%H:%M:%SZ')")
    assert "6 trials a minute" in ask_for_trial(ann, status=400)
    assert "6 trials a minute" in cup.request(ann.page).text
    sensei.sql("UPDATE ladder_trial SET created_at = '2020-01-15T17:00:00Z'")
    for _ in range(3):
        play_trial(ann)
    hand_in(ann, dropper(before=NOISE), enter="no")
    play_trial(ann)
    assert sensei.sql("SELECT max(length(games)) < 100000 FROM ladder_trial") == [(1,)]

    cup.stop()
    sensei.sql("UPDATE event SET paused = 1")
    cup.start()
    assert [trial["trial"] for trial in ask_for_trial(ann)] == list(range(11, 1, -1))
    assert "still waiting" in ask_for_trial(ann, status=400)
    cup.stop(signal.SIGKILL)
    shutil.copytree(sensei.folder, sensei.folder / "copy")
    sensei.sql("UPDATE event SET paused = 0")
    cup.start()
    assert latest_trial(ann)["state"] == "played"

    merged = Sensei(sensei.folder / "merged")
    merged.folder.mkdir()
    merged("merge", sensei.folder / "copy/sensei.db")
    ann.host = type(cup)(merged, *TETRIS)
    try:
        assert [trial["state"] for trial in trials_of(ann)[:2]] == ["waiting", "played"]
        assert "left out" in ann.host.request(own(ann, "/trials/10/games/1")).text
        ann.host.act("close")
        assert "deadline has passed" in ask_for_trial(ann, status=400)
        assert trials_of(ann)[0]["state"] == "dropped"
    finally:
        ann.host.stop()
        merged.stop_all()


def test_seats_are_filled_and_a_referee_s_failure_stops_nothing(sensei, ladder):
    (sensei.folder / "highest.sh").write_text(HIGHEST)
    sensei("referee", "highest", "cmd:sh highest.sh {SEED} {PLAYERS}", "--seats", 3)
    cup = ladder("highest", *AMPLE_TIME, "--set", "first-turn-ms=60000")
    ann, bob, cy = (cup.join(name) for name in ("Ann", "Bob", "Cy"))
    hand_in(ann, saying(7), enter="no")
    hand_in(cy, saying(1), enter="no")
    assert labels(play_trial(ann)) == ["Ann@1"] * 3
    hand_in(bob, saying(9))
    assert labels(play_trial(ann)) == ["Ann@1", "Bob@1", "Bob@1"]
    refusals = [ask_for_trial(ann, name, status=400).replace(name, "") for name in ("Cy", "Cz")]
    assert refusals[0] == refusals[1] and "Bob@1" in refusals[0]

    hand_in(ann, saying(13), enter="no")
    assert play_trial(ann, "bob")["state"] == "failed"
    assert "no fault of your bot" in text_of(cup.request(ann.page).text)
    trial = play_trial(ann, "1", "Bob", version=1)
    assert [(player["score"], player["rank"]) for player in trial["players"]] == [
        (7, 2), (7, 2), (9, 1)]
    inputs = [cup.request("/api" + own(ann, f"/trials/{trial['trial']}/games/1/input/{seat}"))
              for seat in (trial["players"][0]["seat"], trial["players"][2]["seat"])]
    assert (inputs[0].text, inputs[1].status) == ("go\n", 404)
    assert "Cannot play a private trial: the referee of highest failed" in cup.stop()
