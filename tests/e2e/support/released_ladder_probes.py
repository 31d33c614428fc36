"""Probes of ladders, referees and tunings, under the same rules as those in released_probes."""
import shutil

import handing_in
from harness import plugin, wait_until
from ladders import AMPLE_TIME, Ladder
from make_released_database import LADDER, REFEREED
from refereeing import add_sums, adder
from released_probes import (LIVE, MEASURED, WORDING, Client, both_formats, commands, members,
                             probe, read_csv, shape, table, use_stored_database)
from serving import Server


@probe
def stored_ladder_and_referee(sensei):
    use_stored_database(sensei, schema=2)
    keys = WORDING | {"seconds_left", "left", "text"}
    yield from commands(sensei, *both_formats(
        "referee", f"standings {LADDER}", f"standings {REFEREED}", f"games {REFEREED}",
        "standings duels --where start_hp>0",
        "games duels --where start_hp>0 --sort lowest"), keys=keys)
    columns = [row[1] for row in sensei.sql("PRAGMA table_info(attributes)")]
    yield "attributes", table(columns, sensei.sql("SELECT * FROM attributes ORDER BY 1, 2, 3"), ())
    game = sensei.json("games", REFEREED)[0]["id"]
    yield from commands(sensei, f"trace {game}")
    with Server(sensei) as server:
        client = Client(server.address, keys)
        for path in (*(f"/tournaments/{LADDER}{rest}" for rest in ("", "?retired=yes", "/history")),
                     f"/tournaments/{REFEREED}", "/tournaments/duels?where=start_hp>0", "/bots/Ann",
                     *(f"/games/{game}{part}" for part in ("", "/outline", "/frames/0"))):
            yield client.ask(f"/api{path}")


@probe
def referee_and_tuning_commands(sensei):
    add_sums(sensei, seats="2-3")
    bots = " ".join(adder(sensei, name, gain) for gain, name in enumerate(("low", "mid", "high")))
    yield from commands(sensei, f"run sums {bots} --set seats=3 --seed 1 --seeds 1 --json",
                        "referee sums --remove", "referee sums --remove # again", keys=MEASURED)
    shutil.copy(plugin("tunable"), sensei.folder)
    yield "tune --json", shape(sensei.json(
        "tune", "tetris", "./tunable.so", "--param", "depth", "--games", 8, "--seeds", 2,
        "--seed", 1, "--jobs", 1, "--set", "ticks=1", *AMPLE_TIME))


@probe
def ladder_routes(sensei):
    """Its seeds are random, so only statuses and keys are held."""
    ladder = Ladder(sensei, "tetris", "random", "--name", "cup", "--set", "ticks=3", *AMPLE_TIME)
    client, ann = Client(f"127.0.0.1:{ladder.port}", LIVE), ladder.join("Ann")
    client.know("Ann", ann)
    as_host = {"Authorization": f"Bearer {ladder.key}"}
    own, code = f"/api/player/{ann.id}", f"?code={ann.code}"

    def act(action, **fields):
        return client.ask("/host", {"action": action, **fields}, headers=as_host)

    def keys_of(data):
        return members(key for key in shape(data) if key.count("/") <= 3 and " <" not in key)

    handing_in.hand_in(ann, handing_in.dropper())
    yield client.ask(f"{own}/trials{code}", {"rival": "random"}, view=len)
    wait_until(lambda: "played" in ladder.request(f"{own}/trials{code}").text)
    yield from (act("pause"), act("resume"), act("notice", text="Hello"),
                act("attributes", state="public"), act("disk-limit", size="1G"),
                act("deadline", closes="2999-01-01 12:00"), act("final-size", players=2, games=2),
                act("close"))
    ladder.await_final()
    for path in own, f"{own}/trials", f"{own}/trials/1/games/1":
        yield client.ask(path + code, view=keys_of)
        yield client.ask(path, note="no code", view=members)
    for path in "/api/rules", "/api/projector", "/api/host":
        yield client.ask(path, headers=as_host, view=keys_of)
    yield "results.csv", read_csv(ladder.private("/host/results.csv"), ())["columns"]
    yield from (act("house-bot", bot="greedy"), act("reopen"))
    yield client.ask(f"/player/{ann.id}/bot{code}", {"version": "none"})
    ladder.stop()
