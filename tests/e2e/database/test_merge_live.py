"""Merging what was played live: hosted events, and sessions on a server."""
import signal

from handing_in import hand_in, state
from harness import bundled, wait_until
from hosting import Host
from merging import assert_refused, assert_sound, dump, elsewhere, query

PARTY = ("--name", "party", "--tick-ms", 5, "--set", "ticks=10")


def play_round(event, **options):
    event.act("start-round", **options)
    event.await_break()


def host_with_a_hand_in(sensei):
    event = Host(sensei, *PARTY, "--uploads")
    ann = event.register("Ann")
    hand_in(ann, {"my.so": bundled("tetris", "greedy").read_bytes()})
    return event, ann


def merged_in_each_way(sensei, *paths):
    """Yields after each merge into a new database: forwards and backwards, singly and at once."""
    for order in (paths, paths[::-1]):
        for merges in ([[path] for path in order], [order]):
            sensei.db.unlink(missing_ok=True)
            for files in merges:
                sensei("merge", *files)
            yield


def results(sensei, name):
    """All that the commands say of it, but for the ids that each database gives."""
    def without_ids(value):
        if isinstance(value, dict):
            return {key: without_ids(inner) for key, inner in value.items()
                    if key not in ("id", "version_id", "game_id", "updated_at", "name")}
        return [*map(without_ids, value)] if isinstance(value, list) else value

    games = sensei.json("games", name)
    return without_ids([sensei.json("standings", name), games,
                        [sensei("trace", game["id"]).stdout for game in games],
                        [row for row in sensei.json("tournaments") if row["name"] == name]])


def emails(sensei):
    return [email for email, in sensei.sql("SELECT email FROM event_player ORDER BY position")]


def test_an_event_comes_whole_and_can_be_hosted_on(sensei, host):
    there = elsewhere(sensei, "there")
    event = Host(there, *PARTY, "--bot", "random", "--uploads")
    ann, bob = event.register("Ann", "ann@example.com"), event.register("Bob")
    hand_in(ann, {"my.so": bundled("tetris", "greedy").read_bytes()})
    play_round(event)
    play_round(event, size=12)
    event.act("start-final", seeds=2, ticks=20)
    wait_until(lambda: there.sql("SELECT 1 FROM event_final WHERE is_over"))
    event.act("final-decides", decides="yes")
    event.act("end")
    report, old_key = event.json("/api/tournaments/party")["event"], event.key
    event.stop()

    sensei("run", "tetris", "greedy", "Ann=random", "--seeds", 1, "--set", "ticks=5")
    merged = sensei("merge", there.db, "--only", "party", "--prefix", "old ")
    assert "'old party' comes with the e-mail addresses of 2 players" in merged.stderr
    assert "old party: added 6 games; it is finished" in merged.stdout
    assert_sound(sensei.db)
    assert results(sensei, "old party") == results(there, "party")
    before = dump(sensei.db)
    assert not sensei("merge", there.db, "--prefix", "old ").stderr
    assert dump(sensei.db) == before

    event = ann.host = bob.host = host("--name", "old party", "--uploads")
    assert event.json("/api/tournaments/old%20party")["event"] == {
        **report, "final": "old party final"}
    assert [state(player)["playing"] for player in (ann, bob)] == [2, None]
    assert "ann@example.com" in event.request(
        "/host/results.csv", Authorization=f"Bearer {event.key}").text
    assert event.request("/api/host", Authorization=f"Bearer {old_key}").status != 200


def test_the_later_copy_of_an_event_stands_in_either_order(sensei):
    there = elsewhere(sensei, "there")
    event = Host(there, *PARTY)
    ann = event.register("Ann")
    play_round(event)
    there("backup", "../1.db")
    bob = event.register("Bob")
    event.act("rename", player=ann.id, name="Anna")
    play_round(event)
    there("backup", "../2.db")
    event.act("remove", player=bob.id)
    event.act("end")
    event.stop()
    Host(sensei, *PARTY[:2], "--db", "2.db").stop()  # a look at an old copy does not make it newer

    for _ in merged_in_each_way(sensei, "1.db", "2.db", there.db):
        assert results(sensei, "party") == results(there, "party")
        assert_sound(sensei.db)
    assert [row["bot"] for row in sensei.json("standings")] == ["Anna"]


def test_a_copy_from_before_the_final_does_not_take_it_away(sensei):
    there = elsewhere(sensei, "there")
    event, _ = host_with_a_hand_in(there)
    there("backup", "../old.db")
    event.act("start-final", seeds=1, ticks=5)
    wait_until(lambda: there.sql("SELECT 1 FROM event_final WHERE is_over"))
    event.stop()
    Host(sensei, *PARTY[:2], "--tick-ms", 50, "--db", "old.db").stop()
    for _ in merged_in_each_way(sensei, "old.db", there.db):
        assert sensei.sql("SELECT 1 FROM event_final JOIN tournament ON id = played_as")


def test_a_copy_with_a_final_does_not_undo_what_came_after_it(sensei):
    there = elsewhere(sensei, "there")
    event, ann = host_with_a_hand_in(there)
    event.act("start-final", seeds=1, ticks=5)
    wait_until(lambda: there.sql("SELECT 1 FROM event_final WHERE is_over"))
    there("backup", "../old.db")
    event.act("final-decides", decides="yes")
    event.act("start-final", seeds=10000, ticks=1000000)
    event.act("cancel-final")
    event.act("rename", player=ann.id, name="Anna")
    event.stop()
    for _ in merged_in_each_way(sensei, "old.db", there.db):
        assert [row["bot"] for row in sensei.json("standings", "party")] == ["Anna"]
        assert not sensei.sql("SELECT 1 FROM event_final")
    assert sensei.sql("SELECT finals_ended FROM event") == [(2,)]


def test_a_final_that_a_backup_finishes_does_not_outweigh_calling_it_off(sensei):
    there = elsewhere(sensei, "there")
    event, ann = host_with_a_hand_in(there)
    event.act("start-final", seeds=10000, ticks=1000000)
    wait_until(lambda: there.sql("SELECT 1 FROM event_final WHERE played_as"))
    there("backup", "../old.db")
    event.act("cancel-final")
    # Stands for hosting the backup until its final is over.
    query(sensei.folder / "old.db", "UPDATE event_final SET is_over = 1")
    query(sensei.folder / "old.db", "UPDATE event SET finals_ended = finals_ended + 1")
    event.act("rename", player=ann.id, name="Anna")
    event.stop()
    for _ in merged_in_each_way(sensei, "old.db", there.db):
        assert [row["bot"] for row in sensei.json("standings", "party")] == ["Anna"]


def test_a_copy_under_a_prefix_brings_back_no_name_or_address(sensei):
    event = Host(sensei, *PARTY)
    ann = event.register("Ann")
    play_round(event)
    sensei("backup", "old.db")
    event.act("rename", player=ann.id, name="Anna")
    event.act("erase-emails")
    event.stop()
    sensei("merge", "old.db", "--prefix", "old ")
    assert [row["bot"] for row in sensei.json("standings", "party")] == ["Anna"]
    assert emails(sensei) == ["", ""]


def test_a_round_in_play_comes_along(sensei, host):
    there = elsewhere(sensei, "there")
    event = Host(there, "--tick-ms", 5, "--bot", "random")
    event.act("start-round", ticks=1_000_000)
    wait_until(lambda: len(there.sql("SELECT 1 FROM event_journal")) > 1)
    event.act("pause")
    ticks = event.state()["ticks"]
    event.stop()
    assert sensei("merge", there.db).stdout == "tetris-1: added 0 games\n"
    assert not host().state()["ticks"], "without --name, it is not the merged one"
    event = host("--name", "tetris-1")
    event.act("stop-round")
    event.await_break()
    assert [game["turns"] for game in sensei.json("games", "tetris-1")] == [ticks]


def test_an_erased_address_never_comes_back(sensei):
    there = elsewhere(sensei, "there")
    event = Host(there, *PARTY)
    event.register("Ann", "ann@example.com")
    wait_until(lambda: emails(there))
    there("backup", "../before.db")
    event.act("erase-emails")
    event.register("Bob", "bob@example.com")
    event.stop()
    for order in (("before.db", there.db), (there.db, "before.db")):
        sensei.db.unlink(missing_ok=True)
        for path in order:
            sensei("merge", path)
        assert emails(sensei) == ["", "bob@example.com"]
        assert not any(b"ann@" in path.read_bytes() for path in sensei.folder.glob("sensei.db*"))

    query(there.db, "UPDATE event_player SET email = 'back@example.com'")
    query(there.db, "UPDATE event SET changed_at = '9999'")
    sensei("merge", there.db)
    assert emails(sensei) == ["", "back@example.com"]


def test_events_that_clash_are_refused(sensei, host):
    stranger, copy = elsewhere(sensei, "stranger"), elsewhere(sensei, "copy")
    Host(stranger, *PARTY).stop()
    ours = host(*PARTY)
    sensei("backup", copy.db)
    theirs = Host(copy, *PARTY)
    theirs.register("Bob")
    theirs.stop()
    assert "is another event than 'party' here" in assert_refused(sensei, stranger.db)
    assert "is being hosted here" in assert_refused(sensei, copy.db)
    ours.register("Ann")
    ours.stop()
    message = assert_refused(sensei, copy.db)
    assert "went on both here and in" in message and "--prefix" in message
    sensei("merge", copy.db, "--prefix", "their ")
    assert [[row["bot"] for row in sensei.json("standings", name)]
            for name in ("party", "their party")] == [["Ann"], ["Bob"]]


def test_a_session_on_a_server_adds_up_and_matches_only_itself(sensei):
    server = Host(elsewhere(sensei, "server"), "--tick-ms", 10, "--start")
    there, stranger = elsewhere(sensei, "there"), elsewhere(sensei, "stranger")
    connect = ("connect", "greedy", server.register("Ann").board_url,
               "random", server.register("Bob").board_url, "--name", "away", "--ticks", 5)
    session = there.start(*connect)
    wait_until(lambda: there.stored_games() >= 2)
    there("backup", "../early.db")
    so_far = there.stored_games()
    wait_until(lambda: there.stored_games() > so_far)
    session.send_signal(signal.SIGINT)
    session.communicate()
    stranger(*connect, "--games", 1)

    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=5")
    assert "finished" not in sensei("merge", "early.db").stdout
    assert "already; it is finished" in sensei("merge", there.db).stdout
    before = dump(sensei.db)
    sensei("merge", "early.db", there.db)
    assert dump(sensei.db) == before and results(sensei, "away") == results(there, "away")
    assert_sound(sensei.db)
    assert "is another session than 'away' here" in assert_refused(sensei, stranger.db)
    query(there.db, "UPDATE result SET score = 12345 WHERE game_id = 1")
    assert "has score 12345" in assert_refused(sensei, there.db)
    sensei("bots", "greedy", "--rename", "keen")
    assert "its bots have other names" in assert_refused(sensei, "early.db")


def test_a_renamed_house_bot_does_not_get_its_games_twice(sensei):
    event = Host(sensei, *PARTY, "--bot", "house=random")
    play_round(event)
    event.stop()
    sensei("backup", "old.db")
    sensei("bots", "house", "--rename", "butler")
    assert "bots that the other lacks" in assert_refused(sensei, "old.db")


def test_a_bot_that_was_handed_in_there_is_private_here(sensei):
    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=5")
    sensei("backup", "there.db")
    query(sensei.folder / "there.db",
          "UPDATE version SET recipe = json_set(recipe, '$.private', json('true'))")
    sensei("merge", "there.db")
    assert sensei.sql("SELECT recipe ->> 'private' FROM version") == [(1,)]
