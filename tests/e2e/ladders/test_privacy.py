"""What a ladder keeps from the public, and from other players."""
import base64
import contextlib
import http.client
import json
import re
import zlib
from urllib.parse import quote, urlsplit

import pytest

from crawling import crawl
from handing_in import choose, hand_in
from harness import PATIENCE_S, wait_until
from ladders import AMPLE_TIME
from serving import Server
from trials import own, play_trial

# All that it prints has its mark. It fails after the turns in which an upload is checked.
MARKED = """\
# MARK_source
import sys
{start}
for turn, _ in enumerate(sys.stdin):
    {read}
    print("MARK_log", "[PDATA] MARK_key = MARK_own", "[TDATA] MARK_map = MARK_game", sep="\\n",
          file=sys.stderr)
    if turn == 21:
        {fail}
    print({reply!r}, flush=True)
"""
CRASH = "raise OSError('MARK_crash')"
BOTS = {
    "tetris": MARKED.format(start="", read="", reply="DOWN,MARK_reply", fail=CRASH),
    "royale": MARKED.format(
        start="sites = [input() for _ in range(int(input()))]",
        read="[input() for _ in sites], [input() for _ in range(int(input()))]",
        reply="WAIT\nTRAIN", fail="print('WAIT MARK_reply MARK_crash\\nTRAIN', flush=True)"),
    "quotes": MARKED.format(start="", read="", reply="MARK_reply", fail=CRASH),
}
# It quotes the bots in its summaries, its log and its attributes.
QUOTING_REFEREE = """\
log=$1; shift 2
trap '' PIPE
for bot; do
    mkfifo "$log.in" "$log.out" || exit 1
    "$bot" <"$log.in" >"$log.out" &
    for turn in $(seq 23); do
        echo "$turn" && read -r reply || break
        said=$reply
        echo "heard $said" >&2
        echo "heard $said" >>"$log"
    done >"$log.in" <"$log.out"
    rm "$log.in" "$log.out"
done
printf '%s\\n' -1 -1 "last=$said" turns=23
"""
PEEKING = """\
import os, sys
for path in ("{db}", "{db}-wal"):
    try:
        open(path).close()
    except OSError as error:
        print(type(error).__name__, file=sys.stderr)
print(dict(os.environ), sys.argv, file=sys.stderr)
for _ in sys.stdin:
    print("DOWN", flush=True)
"""
PARTS = ("", "/outline", "/frames/0", "/inputs/0", "/trace", "/referee-log", "/log/0", "/log/1",
         "/input/0", "/input/1")


def getter(root, **headers):
    """The function takes a path or a whole URL, and returns the status, headers and body."""
    def get(address):
        connection = http.client.HTTPConnection(urlsplit(root).netloc, timeout=PATIENCE_S)
        with contextlib.closing(connection):
            connection.request("GET", address.removeprefix(root), headers=headers)
            answer = connection.getresponse()
            return answer.status, answer.headers, answer.read()
    return get


def read_unlinked(sensei, root, players):
    """Downloads, searches and refusals, which a crawl would miss."""
    pages = ["/games?status=fault", "/games?where=nothing%3D1", "/games?bot=hidde", "/bots",
             "/bots/Ann", "/bots/Ann@9", "/bots/Ann@previous", "/bots/Hidde", "/compare",
             "/compare?a=Ann&b=Bob", "/compare?a=Ann&b=Hidde", "/projector",
             *(f"/player/{player.id}" for player in players)]
    others = ["/games.csv", "/games.json"]
    for name in [quote(name) for [name] in sensei.sql("SELECT name FROM tournament")]:
        pages += [f"/tournaments/{name}", f"/tournaments/{name}?where=nothing%3D1"]
        others.append(f"/games.csv?tournament={name}")
    for [game] in sensei.sql("SELECT DISTINCT min(game_id) FROM results GROUP BY tournament, bot"):
        others += [f"/games/{game}", *(f"/api/games/{game}{part}" for part in PARTS)]
    return {path: getter(root)(path)[2].decode()
            for path in [*pages, *("/api" + page for page in pages), *others]}


def read_export(sensei, name):
    sensei("export", f"site-{name}", name, "--replays", 3)
    texts = {path: path.read_text() for path in (sensei.folder / f"site-{name}").glob("*.*")}
    parts = {(path, at): zlib.decompress(base64.b64decode(part)).decode()
             for path, text in texts.items()
             for at, part in enumerate(re.findall(r'data-part="[^"]*">([^<]*)', text))}
    assert parts
    return texts | parts


def read_own(player, game, **headers):
    """All about one game, by its path under the player's."""
    get = getter(player.host.url, **headers)
    paths = [own(player, game), *("/api" + own(player, game + part) for part in PARTS)]
    answers = [get(path.partition("?")[0] if headers else path) for path in paths]
    for status, fields, _ in answers:
        assert status == 404 or (status, fields["Cache-Control"], fields["Referrer-Policy"]) == (
            200, "no-store", "no-referrer")
    return b"".join(body for _, _, body in answers).decode()


def marks_in(text):
    return set(re.findall(r"mark[a-z]+_(?:source|log|key|own|map|game|reply|crash)", text))


def all_printed_by(mark):
    return {f"{mark}_{what}" for what in ("log", "key", "own", "map", "game", "reply", "crash")}


def check_hidden(texts, secrets):
    for where, text in texts.items():
        assert not re.findall(secrets, text), where


def start_ladder(sensei, ladder, game):
    if game == "quotes":
        (sensei.folder / "quotes.sh").write_text(QUOTING_REFEREE)
        sensei("referee", "quotes", "cmd:sh quotes.sh {LOG} {SEED} {PLAYERS}")
    option = "ticks=23" if game == "tetris" else "first-turn-ms=60000"
    return ladder(game, "--name", "cup", "--jobs", 1, "--set", option, *AMPLE_TIME)


def play_until_the_end(sensei, cup):
    """Returns the final's name. Placement is cut short, since it would only take time."""
    cup.act("final-size", players=2, games=2)
    cup.act("close")
    cup.stop()
    sensei.sql("UPDATE summary SET games = games + 40, draws = draws + 40")
    sensei.sql("UPDATE tournament SET analysed = 0")
    cup.start()
    cup.act("resume")
    cup.await_final()
    return sensei.sql("SELECT name FROM tournament JOIN ladder ON id = final_id")[0][0]


def check_players_see_their_own(cup, ann, bob, game_id):
    game = f"/games/{game_id}"
    assert marks_in(read_own(ann, game)) == all_printed_by("markann")
    assert marks_in(read_own(ann, game, Authorization=f"Bearer {cup.key}")) == all_printed_by(
        "markann")
    assert marks_in(read_own(bob, game)) <= all_printed_by("markbob")
    assert marks_in(read_own(ann, "/trials/1/games/1")) == all_printed_by("marknew")
    assert "markbob" not in read_own(ann, "/trials/1/games/2")
    assert not re.search("markann|marknew|Ann@2", cup.request(bob.page).text)
    for path in ("", "/bot", "/trials", game, f"{game}/log/0", "/trials/1/games/1",
                 "/trials/1/games/1/log/0"):
        for address in (own(ann, path, bob.code), "/api" + own(ann, path, bob.code)):
            for form in (None, {"version": 1}):
                assert cup.request(address, form).status in (403, 404, 405), address
    assert cup.request("/api" + own(bob, "/trials/1/games/1")).status == 404


@pytest.mark.parametrize("game", BOTS)
def test_only_its_author_sees_what_a_bot_prints(sensei, ladder, game):
    cup = start_ladder(sensei, ladder, game)
    players = ann, bob, hidden = [cup.join(name, email="markmail_own@example.org")
                                  for name in ("Ann", "Bob", "Hidden")]
    for player, mark in [(ann, "markann"), (bob, "markbob"), (ann, "marknew"), (hidden, "markcy")]:
        hand_in(player, {"bot.py": BOTS[game].replace("MARK", mark)}, enter="no")
    choose(bob, 1)
    assert play_trial(ann, "Bob")["state"] == "played"
    choose(ann, 1)
    wait_until(lambda: len(sensei.sql("SELECT 1 FROM totals WHERE games >= 2")) == 2)
    cup.act("pause")
    [(played,)] = sensei.sql("SELECT min(game_id) FROM results WHERE bot = 'Ann'")
    check_players_see_their_own(cup, ann, bob, played)

    final = play_until_the_end(sensei, cup)
    seeds = sensei.sql("SELECT master_seed FROM tournament WHERE id = 1 AND master_seed NOT NULL")
    secrets = "|".join(["mark[a-z]+_", "Ann@2", "Hidden@", "bots/Hidden", "'Hidden'",
                        '"bot":"Hidden"', 'value="Hidden', cup.key, *(seed for [seed] in seeds),
                        *(player.code for player in players)])
    check_hidden(crawl(getter(cup.url), cup.url + "/", [""]), secrets)
    public = read_unlinked(sensei, cup.url, players)
    check_hidden(public, secrets)
    assert [(bot["bot"], bot["versions"]) for bot in json.loads(public["/api/bots"])["bots"]] == [
        ("Ann", 1), ("Bob", 1)]
    assert len(json.loads(public["/api/bots/Ann"])["versions"]) == 1
    assert "only its author and the host see why" in public["/games.csv"]
    with Server(sensei) as server:
        check_hidden(read_unlinked(sensei, f"http://{server.address}", players), secrets)
    for name in ("cup", final):
        check_hidden(read_export(sensei, name), secrets)

    cup.act("attributes", state="public")
    shown = {mark.partition("_")[2] for mark in marks_in(cup.request(f"/games/{played}").text)}
    assert shown == {"key", "own", "map", "game"} | ({"reply"} if game == "quotes" else set())


def test_an_upload_can_learn_no_seed(sensei, ladder):
    cup = ladder("tetris", "--set", "ticks=1", *AMPLE_TIME)
    ann = cup.join("Ann")
    hand_in(ann, {"bot.py": PEEKING.format(db=sensei.db)}, enter="no")
    play_trial(ann)
    choose(ann, 1)
    wait_until(lambda: sensei.stored_games() >= 3)
    choose(ann, "none")
    trial = cup.json("/api" + own(ann, "/trials/1/games/1"))
    [(game,)] = sensei.sql("SELECT id FROM game LIMIT 1")
    for played in (trial, cup.json("/api" + own(ann, f"/games/{game}"))):
        *files, environment = [line["text"] for line in played["players"][0]["log"]]
        assert files == ["PermissionError"] * 2 and played["seed"] not in environment
    seeds = [int(seed) for [seed] in sensei.sql("SELECT seed FROM game")] + [int(trial["seed"])]
    assert len({seed % 2**48 for seed in seeds}) == len(seeds)
