"""`sensei tune` in a referee's game, with any number of seats and either order of scores."""
import pytest

from authoring import write

FILES = {
    "ask.sh": 'shift; for player; do echo go | "$player" | head -n 1; done',
    "bid.sh": 'while read -r line; do echo "${SENSEI_PARAM_BID:-5}"; done',
}


@pytest.mark.parametrize("seats, flags, is_better", [
    (1, ("--lower-is-better",), lambda bid: bid < 5),
    (3, ("--lower-is-better",), lambda bid: bid < 5),
    (3, (), lambda bid: bid > 5),
], ids=["solo-lower", "three-lower", "three-higher"])
def test_it_tunes_towards_the_better_rank(sensei, seats, flags, is_better):
    write(sensei, FILES)
    sensei("referee", "bids", "cmd:sh ask.sh {SEED} {PLAYERS}", "--seats", seats, *flags)
    report = sensei.json("tune", "bids", "cmd:sh bid.sh", "--param", "bid=1..9", "--games", 32,
                         "--seeds", 1, "--seed", 1)
    assert is_better(report["parameters"]["bid"]) and report["faults"] == 0
    assert report["comparison"]["won"] == 1
    for bid, result in sensei.sql("SELECT parameters ->> 0, result FROM tuning_trial"):
        assert result == (bid if seats == 1 else 50 if bid == 5 else 100 * is_better(bid))
