"""A ladder that people join."""
from handing_in import dropper, hand_in
from ladders import AMPLE_TIME, wait_for_games


def test_an_upload_is_entered_and_retires_the_one_before(sensei, ladder):
    ann = ladder("tetris", "random", "--set", "ticks=10", *AMPLE_TIME).join("Ann")
    hand_in(ann, dropper())
    wait_for_games(sensei, "Ann", 1)
    hand_in(ann, dropper("LEFT,DOWN"))
    assert sensei.sql("SELECT name, number, retired_at IS NULL FROM ladder_entry e"
                      " JOIN version v ON v.id = version_id ORDER BY e.id") == [
        ("random", 1, 1), ("Ann", 1, 0), ("Ann", 2, 1)]
