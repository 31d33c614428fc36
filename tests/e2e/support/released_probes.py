"""Probes of all that a release offers to programs. See tests/released/README.md.

A probe uses the program and yields pairs of a name and a JSON value. The records of earlier
releases hold these names and values, so a step may be added but must not change what others yield.
"""
import csv
import gzip
import http.client
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import urllib.parse

import handing_in
from harness import PATIENCE_S, TESTS, wait_until
from hosting import REGISTER, Host, Player, Wire
from installed import install_into
from serving import Server

RELEASED = TESTS / "released"
PROBES = {}

# The key of a list that may gain items anywhere, as long as the old ones keep their order.
IN_ORDER = "(in order)"

# Only the type of these keys' values is held: English wording, then what differs between runs.
WORDING = {"error", "finding", "cause", "problem", "messages", "obstacle", "final_problem",
           "title", "turn_word", "labels", "command", "fault_log", "help"}
MEASURED = WORDING | {"think_mean_us", "think_worst_us", "thinking_us", "peak_memory_kb", "hash",
                      "files_hash", "created_at", "updated_at", "played_at", "wait_mean_us",
                      "under_load", "games_under_load"}
# An option's range may widen.
LIVE = MEASURED | {"token", "missed_ticks", "refresh_ms", "seed", "least", "most", "link_tag"}

# Neither the load on a machine nor its number of cores may change a result.
FIXED = "--seed 1 --set turn-ms=60000 --jobs 1"
STORED_TOURNAMENTS = ("solo", "comparison", "duels", "knockout", "unfinished", "event", "remote",
                      "event final")
# A plain game, a crash, two duels, a remote game, a house bot, a player and a handed-in bot.
STORED_GAMES = 1, 4, 29, 37, 45, 47, 50, 51


def probe(function):
    PROBES[function.__name__] = function
    return function


def observe(name, sensei):
    found = {}
    for label, value in PROBES[name](sensei):
        assert label not in found, f"{name} yields '{label}' twice"
        found[label] = value
    return json.loads(json.dumps(found))


def members(items):
    """A set that may grow."""
    return dict.fromkeys(sorted(items), True)


def type_of(value):
    names = {bool: "boolean", int: "number", float: "number", str: "string", list: "array",
             dict: "object"}
    return f"<{names[type(value)]}>"


def masked(value, keys, is_masked=False):
    """The value, with only the types of what lies under these keys."""
    if isinstance(value, dict):
        # A bot that exits early may be gone before its memory is measured.
        if "peak_memory_kb" in value and "peak_memory_kb" in keys:
            value = {**value, "peak_memory_kb": 0}
        # The host's lists of options and of their choices may grow.
        value = {key: {row["name"]: row for row in item}
                 if key in ("options", "choices") and isinstance(item, list) else item
                 for key, item in value.items()}
        return {key: masked(item, keys, is_masked or key.split(".")[-1] in keys)
                for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, keys, is_masked) for item in value]
    if isinstance(value, str) and re.search(r"\bafter=", value):
        return "<cursor>"
    # Whether an unfinished tournament counts as running depends on the clock.
    if value == "running":
        return "unfinished"
    return type_of(value) if is_masked and value is not None else value


def shape(value, path=""):
    """The paths of all keys and their types, for a value that depends on timing."""
    found = members([path] if value is None else [path, f"{path} {type_of(value)}"])
    if isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else (("*", i) for i in value):
            found |= shape(item, f"{path}/{key}")
    return found


def cell(text):
    """The value in a cell of a CSV file or of a view, which may hold JSON."""
    try:
        return json.loads(text) if isinstance(text, str) else text
    except ValueError:
        return text


def table(columns, rows, keys):
    return {"columns": {IN_ORDER: columns},
            "rows": masked([dict(zip(columns, map(cell, row), strict=True)) for row in rows], keys)}


def read_csv(text, keys):
    columns, *rows = csv.reader(io.StringIO(text))
    return table(columns, rows, keys)


def read_json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def use_stored_database(sensei, schema=1):
    packed = RELEASED / f"databases/schema-{schema}.db.gz"
    sensei.db.write_bytes(gzip.decompress(packed.read_bytes()))


def write_bots(sensei):
    """These bots never change, as the bundled ones may."""
    for game in "tetris", "royale":
        shutil.copy(RELEASED / f"0.1.0/{game}_bot.c", sensei.folder)
    for name, script in {
        "left": "while read -r board; do echo LEFT,DOWN; done",
        "drop": "while read -r board; do echo DOWN; done",
        "quit": "read -r board; exit 3",
    }.items():
        (sensei.folder / f"{name}.sh").write_text(script + "\n")
    (sensei.folder / "env.py").write_text(
        "import json, os, sys\nprint(json.dumps(dict(os.environ)), file=sys.stderr, flush=True)\n"
        "for board in sys.stdin:\n    print('DOWN', flush=True)\n")


def finish(sensei, line, input=""):
    """The exit status and the output of a command, whether or not it fails."""
    process = sensei.start(*shlex.split(line), stdin=subprocess.PIPE)
    output = process.communicate(input, timeout=PATIENCE_S)[0]
    return process.returncode, output


def commands(sensei, *lines, keys=MEASURED):
    """Yields the exit status of each line, with its output if that is meant for programs. A comment
    behind a line tells it from an earlier one."""
    for line in lines:
        status, output = finish(sensei, line.partition(" # ")[0])
        seen = {"status": status}
        if output and "--json" in line:
            seen["json"] = masked(json.loads(output), keys)
        elif output and "--csv" in line:
            seen["csv"] = read_csv(output, keys)
        elif output and re.fullmatch(r"trace \d+", line):
            seen["json lines"] = masked(read_json_lines(output), keys)
        elif line.startswith("trace"):
            seen["lines"] = output.splitlines()
        yield line, seen


def both_formats(*lines):
    return [f"{line} {flag}" for line in lines for flag in ("--json", "--csv")]


def read_headers(headers):
    found = {name: headers[name] for name in (
        "Content-Type", "Content-Disposition", "Content-Encoding", "Location", "Referrer-Policy",
        "X-Content-Type-Options") if name in headers}
    found |= {name: members(re.split(r",\s*", headers[name]))
              for name in ("Allow", "Cache-Control", "Vary") if name in headers}
    found |= members(name for name in ("ETag", "Content-Security-Policy") if name in headers)
    for cookie in headers.get_all("Set-Cookie", []):
        name, attributes = re.match(r"(.*?)\d*=[^;]*; (.*)", cookie).groups()
        found[f"Set-Cookie {name}PORT"] = members(attributes.split("; "))
    return found


class Client:
    """Sends requests, and puts placeholders in the place of ports, IDs and secrets."""

    def __init__(self, address, keys):
        self.address, self.keys = address, keys
        self.secrets = {address: "ADDRESS"}

    def know(self, name, player):
        self.secrets |= {player.id: f"{name}-ID", player.code: f"{name}-CODE"}
        return player

    def hide(self, value):
        text = json.dumps(value)
        for secret, placeholder in self.secrets.items():
            text = text.replace(secret, placeholder)
        return json.loads(text)

    def ask(self, path, form=None, *, note="", method=None, headers={}, body=None, view=None):
        """The name of a request and its answer. `view` chooses what is held of the data."""
        if form is not None:
            headers = {"Content-Type": "application/x-www-form-urlencoded", **headers}
            body = urllib.parse.urlencode(form)
        method = method or ("GET" if body is None else "POST")
        connection = http.client.HTTPConnection(self.address, timeout=PATIENCE_S)
        connection.request(method, path.replace(" ", "%20"), body, headers)
        self.response = connection.getresponse()
        self.body = self.response.read()
        connection.close()
        seen = {"status": self.response.status, "headers": read_headers(self.response.headers)}
        if (data := self.data()) is not None:
            seen["data"] = view(self.hide(data)) if view else data
        fields = [f"{name}={value}" for name, value in (form or {}).items()]
        label = " ".join([method, path, *fields]) + (f" ({note})" if note else "")
        return self.hide([label, seen])

    def data(self):
        headers = self.response.headers
        body = gzip.decompress(self.body) if "Content-Encoding" in headers else self.body
        kind = headers.get_content_type() if body else None
        if kind == "text/csv":
            return read_csv(body.decode(), self.keys)
        reader = {"application/json": json.loads, "application/jsonl": read_json_lines}.get(kind)
        return masked(reader(body), self.keys) if reader else None


@probe
def flags(sensei):
    """The help names the flags, and the parser tells whether each takes a value."""
    for command in re.findall(r"^ +([a-z-]+)  ", sensei("--help").stdout, re.MULTILINE):
        text, words = sensei(command, "--help").stdout, []
        for flag in re.findall(r"^  (?:-\w, )?(--[a-z-]+)", text, re.MULTILINE):
            takes_value = finish(sensei, f"{command} {flag}=1 --help")[0] == 0
            words += [flag, "1"] if takes_value else [flag]
            yield f"{command} {flag}", "takes a value" if takes_value else "takes none"
        sensei(command, *words, "--help")
    yield "--version", bool(re.match(r"sensei \d+\.\d+\.\d+", sensei("--version").stdout))
    yield from commands(sensei, "help", "-h", "help run", "run -h", "no-such-command", "run",
                        "run --no-such-flag", "run tetris random --seeds")


@probe
def game_options(sensei):
    write_bots(sensei)
    yield from commands(
        sensei, "run tetris good=./tetris_bot.c --seeds 1 --set ticks=1",
        "run royale good=./royale_bot.c twin=./royale_bot.c --seeds 1",
        f"run tetris ./env.py:my-mode=bold {FIXED} --seeds 1 --set ticks=1 --name env")
    log = sensei("trace", sensei.json("games")[0]["id"], "--log", 0).stdout
    yield "environment of a command", dict(re.findall(r'"(SENSEI_\w+)": "(.*?)"', log))
    sensei("run", "tetris", "cmd:sh quit.sh", "--seeds", 1, "--name", "defaults")
    with Server(sensei) as server:
        for name in "defaults", "royale-1":
            yield f"options of {name}", server.json(f"/tournaments/{name}")["options"]
    tetris = f"run tetris good 'cmd:sh drop.sh' {FIXED} --seeds 1 --set ticks=60 --json"
    royale = f"run royale good twin {FIXED} --seeds 1 --set first-turn-ms=60000 --json"
    yield from commands(
        sensei,
        *(f"{tetris} --set levels={name}" for name in (
            "probability-without-overflow", "probability", "easy", "hard", "all-figures")),
        *(f"{tetris} --set size=6 --set score-mode={name}"
          for name in ("cumulative", "max-event", "max-series")),
        f"{tetris} --set size=8 --set start-level=3 --set figure-score=2 --set line1=11"
        " --set line2=37 --set line3=59 --set line4=101 --set overflow-penalty=-1"
        " --set startup-ms=60000 --set memory-mb=256",
        *(f"{royale} --set league={league}" for league in range(1, 5)),
        f"{tetris} --set no-such-option=1", f"{tetris} --set ticks=many")


@probe
def playing_commands(sensei):
    write_bots(sensei)
    (sensei.folder / "seeds.txt").write_text("7\n8\n")
    tetris = f"{FIXED} --set ticks=20 --set levels=all-figures"
    royale = f"{FIXED} --set first-turn-ms=60000"
    yield from commands(
        sensei,
        *both_formats(
            "run tetris good=./tetris_bot.c 'left=cmd:sh left.sh' 'quit=cmd:sh quit.sh'"
            f" {tetris} --seeds 3 --name solo --note first",
            f"run royale good=./royale_bot.c twin=./royale_bot.c 'quit=cmd:sh quit.sh' {royale}"
            " --seeds 1 --name duels",
            f"compare tetris good left {tetris} --seeds 30 --cap 200 --margin 50 --name better",
            f"compare royale good quit {royale} --seeds 3 --name duel", "resume better"),
        "games solo --json", "games duels --json",
        f"run tetris good left quit {tetris} --seeds 2 --format knockout --json",
        *(f"run royale good twin quit {royale} --seeds 1 --format {name} --json"
          for name in ("round-robin", "gauntlet", "knockout")),
        f"run tetris good left {tetris} --seeds 4 --shard 2/2 --name halves --json",
        *both_formats("resume halves"),
        *(f"run tetris left --seed-list {seeds} --set turn-ms=60000 --set ticks=9 --json"
          for seeds in ("7,8", "@seeds.txt")),
        f"run tetris left {tetris} --seeds 1 --trusted --format all --json",
        f"compare tetris left good {tetris} --seeds 30 --cap 200 --bounds 0,50 --alpha 0.1"
        " --beta 0.2 --require-better --json",
        f"compare tetris good left {tetris} --seeds 30 --cap 200 --margin 50 --no-regression"
        " --require-better --json",
        f"compare royale good twin {royale} --seeds 2 --normalized --json",
        "resume better --require-better", "resume duel --require-better",
        "run no-such-game good", "run tetris no-such-bot", "run tetris left --json --csv",
        keys=MEASURED | {"id", "game", "other_game"})
    sweep = sensei.json("run", "tetris", "beam", "--sweep", "width=1,2", "--seeds", 1,
                        "--set", "ticks=1")
    yield "run --sweep", members(row["parameters"] for row in sweep)
    before = sensei.stored_games()
    process = sensei.start("run", "tetris", "left", "--seeds", 100000, "--jobs", 1,
                           "--set", "ticks=20")
    wait_until(lambda: sensei.stored_games() > before)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=PATIENCE_S)
    yield "an interrupted run", process.returncode


@probe
def reading_commands(sensei):
    use_stored_database(sensei)
    yield from commands(
        sensei,
        *both_formats("tournaments", "bots", "bots greedy", "bots left@first", "bots beam",
                      "bots greedy@previous", "bots --game royale", "standings", "games",
                      *(f"{command} '{name}'" for command in ("standings", "games")
                        for name in STORED_TOURNAMENTS)),
        *(f"trace {game}" for game in STORED_GAMES),
        "trace 1 --input 0", "trace 29 --input idle", "trace 45 --input 0", "trace 4 --log 0",
        "--db sensei.db games solo --limit 1", "standings -- solo", "standings no-such-name",
        "trace 999", "tournaments --db no-such.db", keys=WORDING)
    trace = sensei("trace", 1).stdout
    (sensei.folder / "trace.gz").write_bytes(gzip.compress(trace.encode()))
    yield "verify -", finish(sensei, "verify -", trace)[0]
    yield "verify - (other moves)", finish(sensei, "verify -", trace.replace("LEFT", "RIGHT"))[0]
    yield from commands(sensei, "verify trace.gz", "verify no-such-file")
    sensei.env["SENSEI_DB"] = str(sensei.db.rename(sensei.folder / "other.db"))
    yield from commands(sensei, "standings solo # with SENSEI_DB")


@probe
def changing_commands(sensei):
    use_stored_database(sensei)
    yield from commands(
        sensei, "backup copy.db", "backup copy.db # again", "backup copy.db --force",
        "merge copy.db --db merged.db", "merge copy.db --db merged.db # again",
        "merge copy.db --only duels --prefix old- --db merged.db", "merge no-such.db",
        "tournaments --db merged.db --json", "standings old-duels --db merged.db --json",
        "debug 3", "debug 999", "export site solo --replays 2", "export site solo # again",
        "bots left@1 --write restored", "bots greedy@1 --tag best --note =good",
        "bots left --untag first", "bots left --rename Zoë", *both_formats("bots"),
        "withdraw solo random", "standings solo --json", "delete duels", "delete knockout --yes",
        "tournaments --json",
        *(f"new tetris tetris-{name} --lang {name}" for name in ("c", "java", "js", "python")),
        *(f"new royale royale-{name} --lang {name}" for name in ("c", "cpp", "python")),
        "new tetris my", "new tetris my # again", keys=WORDING | {"updated_at"})
    for folder in "site", "restored":
        yield f"files in {folder}", members(os.listdir(sensei.folder / folder))


@probe
def views(sensei):
    use_stored_database(sensei)
    sensei("tournaments")
    yield "application_id", sensei.sql("PRAGMA application_id")[0][0]
    for view, order in {"results": "game_id, seat", "counts": "game_id, seat, kind, name",
                        "faults": "game_id", "totals": "tournament, round, bot, version"}.items():
        columns = [row[1] for row in sensei.sql(f"PRAGMA table_info({view})")]
        rows = sensei.sql(f"SELECT * FROM {view} ORDER BY {order}")
        yield view, table(columns, rows, ())
        yield f"types in {view}", {
            column: members(row[0] for row in
                            sensei.sql(f'SELECT DISTINCT typeof("{column}") FROM {view}'))
            for column in columns}


@probe
def installed_paths(sensei):
    tree = install_into(sensei.folder)
    # The manual's pages may be rearranged, and the bot host is not for users to run.
    for pattern in ("bin/*", "include/**/*.h", "lib/*.a", "lib/pkgconfig/*", "lib/sensei/bots/*/*",
                    "share/man/*/*", "share/bash-completion/*/*", "share/doc/sensei/*"):
        for path in tree.glob(pattern):
            yield str(path.relative_to(tree)), True


GAME_FILTERS = (
    "", "tournament=solo", "tournament=duels", "seed=10451216379200822465", "bot=greedy",
    "bot=greedy@2", "bot=rush&opponent=idle", "result=win", "result=draw", "result=loss",
    "status=ok&tournament=solo", "status=crashed", "status=timeout", "status=invalid",
    "status=fault", "tournament=&bot=left", "tournament=no-such-name", "sort=no-such-order",
    *(f"sort={order}&tournament={name}" for order in ("newest", "oldest", "lowest", "highest")
      for name in ("solo", "knockout")))
PAGES = (
    "/tournaments", "/bots", "/games", "/games?limit=0",
    *(f"/tournaments/{name}" for name in (*STORED_TOURNAMENTS, "no-such-name")),
    *(f"/bots/{bot}" for bot in (
        "greedy", "greedy@1", "greedy@previous", "greedy@1?tournament=solo", "left@first",
        "segfault", "rush", "twin?game=royale&tournament=duels", "random?tournament=remote",
        "Player one", "no-such-bot")),
    *(f"/compare?{query}" for query in (
        "a=greedy@1&b=greedy@2", "a=greedy@2&b=greedy@1", "a=rush&b=idle&game=royale",
        "a=greedy@1&b=random&tournament=solo&seed=13757245211066428519",
        "a=greedy@2&b=left&tournament=comparison&b_tournament=solo", "a=left&b=no-such-bot")),
    *(f"/games/{game}" for game in (*STORED_GAMES, 999)))


@probe
def serve_routes(sensei):
    with Server(sensei) as server:
        client = Client(server.address, WORDING)
        for path in "/", "/api", "/api/tournaments", "/api/bots", "/api/games", "/games.csv":
            yield client.ask(path, note="no database")
        use_stored_database(sensei)
        for path in (
            "/", "/api", *PAGES, *(f"/api{page}" for page in PAGES), "/games/1?turn=3",
            *(f"{route}?{query}" for route in ("/api/games", "/games.json", "/games.csv")
              for query in GAME_FILTERS),
            *(f"/api/games/{game}/{part}" for game in (*STORED_GAMES, 999)
              for part in ("outline", "frames/0", "inputs/0", "trace")),
            "/api/games/1/frames/9", "/static/replay/joined.js", "/favicon.ico",
            "/no-such-page", "/api/no-such-page",
        ):
            yield client.ask(path)
        query, pages = "limit=20", []
        while query:
            page = server.json(f"/games?{query}")
            query = page["next"]
            pages.append([game["id"] for game in page["games"]])
        yield "following next", pages
        yield client.ask("/api", method="HEAD")
        yield client.ask("/api", method="TRACE")
        yield client.ask("/api", headers={"Accept-Encoding": "gzip"}, note="gzip")
        yield client.ask("/api", headers={"If-None-Match": server.get("/api").headers["ETag"]},
                         note="unchanged")


class Event(Client):
    def __init__(self, sensei, *arguments):
        self.host = Host(sensei, "--name", "cup", *arguments)
        super().__init__(f"127.0.0.1:{self.host.port}", LIVE)
        self.secrets[self.host.key] = "KEY"

    def as_host(self, path, form=None, note="host", **options):
        return self.ask(path, form, headers={"Authorization": f"Bearer {self.host.key}"},
                        note=note, **options)

    def register(self, name):
        return self.know(name, self.host.register(name, f"{name}@example.com"))

    def cookie(self):
        return {"Cookie": self.response.headers["Set-Cookie"].partition(";")[0]}


@probe
def host_routes(sensei):
    event = Event(sensei)
    yield "links", members(event.hide(re.findall(r"http://\S+", event.host.printed)))
    for path in ("/", "/api", "/tournaments", "/api/tournaments/cup", "/join", "/codenjoy-contest",
                 REGISTER, "/projector", "/api/projector", "/rules", "/api/rules"):
        yield event.ask(path)

    form = {"name": "Ann", "email": "ann@example.com"}
    yield event.ask(REGISTER, form, headers={"Origin": "http://other.example"}, note="another site")
    registration = event.ask(REGISTER, form)
    ann = event.know("Ann", Player(event.host, event.response.headers["Location"]))
    cookie = event.cookie()
    yield event.hide(registration)
    yield event.ask(REGISTER, form, note="the name is taken")
    yield event.ask(REGISTER, {"name": "", "email": "ann@example.com"})
    board = ann.page.partition("?")[0]
    for path in "/join", "/join?another=1", board:
        yield event.ask(path, headers=cookie, note="player's cookie")
    for code in f"?code={ann.code}", "?code=1", "":
        for path in (board, f"{board}/bot", f"/api/hand-in/{ann.id}",
                     *(f"{board}/kits/{kit}" for kit in ("c", "java", "js", "python", "no-such"))):
            yield event.ask(path + code)
    yield event.ask("/codenjoy-contest/board/player/nobody")

    yield event.ask("/host?key=wrong")
    yield event.ask(f"/host?key={event.host.key}")
    cookie = event.cookie()
    for note, headers in {"nobody": {}, "wrong key": {"Authorization": "Bearer wrong"},
                          "host's cookie": cookie,
                          "host": {"Authorization": f"Bearer {event.host.key}"}}.items():
        for path in ("/host", "/api/host", f"/api/host?player={ann.id}", "/host/results.csv",
                     f"/api/hand-in/{ann.id}"):
            yield event.ask(path, headers=headers, note=note)
        yield event.ask("/host", {"action": "scoring", "by": "last"}, headers=headers, note=note)
    token = event.host.controls()["token"]
    event.secrets[token] = "TOKEN"
    yield event.ask("/host", {"action": "scoring", "by": "last", "token": token}, headers=cookie)
    event.host.stop()


@probe
def host_actions(sensei):
    """Nobody connects, and a round either is short or has ticks of a minute, so that the state
    after each action is always the same."""
    event = Event(sensei, "--tick-ms", 60000)
    host, steps = event.host, iter(range(1, 1000))

    def act(line, then=lambda: None):
        note = f"step {next(steps)}"
        yield event.as_host("/host", dict(urllib.parse.parse_qsl(f"action={line}", True)), note)
        then()
        yield event.as_host("/api/host", note=note)

    def await_break():
        host.await_break()
        wait_until(lambda: all(row["is_over"] for row in host.controls()["rounds"]))

    def join(name, **more):
        form = {"name": name, "email": "a@example.com", **more}
        label, seen = event.ask(REGISTER, form)
        if seen["status"] == 303:
            event.know(name, Player(host, event.response.headers["Location"]))
        return label, seen["status"]

    ann, bob = event.register("Ann"), event.register("Bob")
    yield from act("registration&state=closed")
    yield join("Late")
    yield from act("registration&state=open")
    yield from act("join-code&join_code=Open Sesame")
    yield join("Guess", join_code="wrong")
    yield from act("start-round&ticks=5&turn-ms=10", await_break)
    yield join("Cy", join_code="opensesame")
    for line in ("join-code&join_code=", "cut&top=1", "undo-cut", "void&round=1", "restore&round=1",
                 "scoring&by=sum", f"rename&player={bob.id}&name=Rob", "uploads&state=on",
                 "uploads&state=off", "no-such-action", "void&round=99", "cut&top=none"):
        yield from act(line)
    yield from act("replay&round=1", await_break)
    yield from act("end&by=last")
    for path in "/api/projector", "/api/tournaments/cup":
        yield event.ask(path, note="ended")
    yield event.as_host("/host/results.csv")
    yield from commands(sensei, *both_formats("standings cup"), keys=LIVE)
    for line in ("reopen", "configure&turn-ms=60000&size=10", "start-round&ticks=100", "pause",
                 "extend&ticks=50", "resume"):
        yield from act(line)
    yield from act("stop-round", await_break)
    for line in "warm-up", f"new-link&player={ann.id}", f"remove&player={bob.id}", "erase-emails":
        yield from act(line)
    yield event.ask(ann.page, note="the old link")
    yield event.as_host("/host", {"action": "revoke-links"})
    yield event.ask("/host", headers=event.cookie(), note="the new cookie")
    yield event.as_host("/host", note="the old key")
    host.stop()


@probe
def handing_in_bots(sensei):
    write_bots(sensei)
    event = Event(sensei, "--uploads", "--tick-ms", 60000)
    host, ann = event.host, event.register("Ann")
    address = handing_in.address(ann)

    def upload(files, note, path=address):
        (name, content), = files.items()
        body = (f'--cut\r\nContent-Disposition: form-data; name="bot"; filename="{name}"\r\n\r\n'
                .encode() + handing_in.as_bytes(content) + b"\r\n--cut--\r\n")
        # The check may be over before the answer is written, so only its keys are held.
        yield event.ask(path, body=body, note=note, view=members,
                        headers={"Content-Type": "multipart/form-data; boundary=cut"})
        handing_in.verdict(ann)
        yield event.ask(address, note=note)

    source = {"my.c": (sensei.folder / "tetris_bot.c").read_text()}
    yield from upload(source, "wrong code", handing_in.address(ann, "1"))
    yield from upload(source, "a source file")
    yield from upload({"my.c": "SENSEI_BOT nonsense"}, "does not compile")
    yield from upload(handing_in.zipped(handing_in.dropper()), "a zip file")
    yield from upload(handing_in.tarred(handing_in.dropper("LEFT")), "a tar file")
    versions = ann.page.replace("?", "/bot?")
    yield event.ask(f"{versions}&version=1")
    yield event.ask(versions.replace(ann.code, "1"), {"version": 1})
    yield event.ask(versions, {"version": 1})
    yield event.ask(address, note="the first version again")

    yield event.as_host("/host", {"action": "start-final", "seeds": 2, "ticks": 5,
                                  "decides": "yes"})
    wait_until(lambda: host.controls()["final"]["is_over"])
    wait_until(lambda: sensei.sql("SELECT 1 FROM event_final WHERE is_over"))
    for path in "/api/host", "/api/projector", "/api/tournaments/cup":
        yield event.as_host(path, note="after the final", view=shape)
    for form in ({"action": "final-decides", "decides": "no"},
                 {"action": "start-final", "seeds": 10000, "ticks": 100000},
                 {"action": "cancel-final"}, {"action": "uploads", "state": "off"}):
        yield event.as_host("/host", form)
    yield from upload(source, "uploads are off")
    host.stop()


@probe
def codenjoy(sensei):
    write_bots(sensei)
    event = Event(sensei, "--start", "--tick-ms", 10, "--set", "overflow-penalty=0")
    host, ann, bob = event.host, event.register("Ann"), event.register("Bob")
    yield event.as_host("/host", {"action": "house-bot", "bot": "house=cmd:sh drop.sh"})
    for path in (ann.control, ann.control.replace(ann.code, "1"),
                 "/codenjoy-contest/screen-ws?user=anonymous"):
        wire = Wire(host.port, path)
        yield event.hide(f"WebSocket {path}"), wire.status
        wire.close()
    wire = ann.connect()
    for _ in range(3):
        board = wire.board()
        wire.send("DOWN")
    yield "board", shape(board)
    for row in host.controls()["roster"]:
        event.secrets.setdefault(row["id"], "house-ID")
    yield "screen of a player", shape(event.hide(host.screen(ann)))
    yield "screen of all", shape(event.hide(host.screen()))

    connect = ("connect", "cmd:sh drop.sh", "--ticks", 3, "--games", 1)
    yield "connect --json", shape(sensei.json(*connect, bob.board_url))
    pairs = f"drop=cmd:sh drop.sh ws://{event.address}{bob.control}\n"
    output = sensei("connect", "--from", "-", *connect[2:], "--csv", input=pairs).stdout
    yield "connect --from - --csv", read_csv(output, ())["columns"]
    yield "connect with a wrong code", finish(
        sensei, f"connect drop '{bob.board_url.replace(bob.code, '1')}'")[0]

    host.act("start-round", ticks=1000000)
    host.pass_ticks(2)
    for path in "/api/host", "/api/projector":
        # Which keys a frame has depends on its tick. The replays hold them.
        yield event.as_host(path, note="during a round", view=lambda data: members(
            key for key in shape(data) if "/frame/" not in key))
    host.act("new-link", status=200, player=ann.id)
    yield "closing when the link is replaced", wire.close_status()
    wire.close()
    wire = bob.connect()
    wire.send("x" * 70000)
    yield "closing on a long message", wire.close_status()
    wire.close()
    wire = bob.connect()
    wire.board()
    host.stop()
    yield "closing on shutdown", wire.close_status()
    wire.close()
