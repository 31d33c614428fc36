"""A running `sensei host`, and the people and programs that talk to it."""
import base64
import collections
import html
import http.client
import json
import os
import re
import resource
import signal
import socket
import struct
import time
import urllib.parse

from harness import PATIENCE_S, wait_until

TEXT, BINARY, CLOSE, PING, PONG, CONTINUATION = 1, 2, 8, 9, 10, 0
REGISTER = "/codenjoy-contest/register"
# Without the penalty, a score cannot fall while a slow machine keeps a test waiting.
FAST = ("--start", "--tick-ms", 5, "--set", "overflow-penalty=0")

Answer = collections.namedtuple("Answer", "status headers text")


class Wire:
    """A WebSocket client that sends and reads single frames."""

    def __init__(self, port, target, headers=None, before_connect=lambda connection: None):
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE_S)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        before_connect(self.socket)
        self.socket.connect(("127.0.0.1", port))
        self.stream = self.socket.makefile("rb")
        if target:
            self.socket.sendall(handshake(port, target, headers))
            self.read_head()

    def read_head(self):
        self.status = int(self.stream.readline().split()[1])
        self.headers = http.client.parse_headers(self.stream)

    def send(self, payload, opcode=TEXT, final=True):
        payload = payload.encode() if isinstance(payload, str) else payload
        size = len(payload)
        length = (bytes([0x80 | size]) if size < 126 else
                  struct.pack("!BH", 0xFE, size) if size < 65536 else
                  struct.pack("!BQ", 0xFF, size))
        self.socket.sendall(bytes([0x80 * final | opcode]) + length + bytes(4) + payload)

    def frame(self):
        """(first byte, payload)"""
        first, size = self.stream.read(2)
        if size >= 126:
            size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
        return first, self.stream.read(size)

    def message(self):
        """(opcode, payload) of the next one that is not a ping."""
        deadline = time.monotonic() + PATIENCE_S
        while (frame := self.frame())[0] & 0xF == PING:
            assert time.monotonic() < deadline, "only pings came"
        (first, payload), opcode = frame, frame[0] & 0xF
        while not first & 0x80:
            first, more = self.frame()
            payload += more
        return opcode, payload

    def board(self):
        opcode, payload = self.message()
        assert (opcode, payload[:6]) == (TEXT, b"board=")
        return json.loads(payload[6:])

    def sync(self):
        """Waits until the server has read all that was sent. Returns the messages meanwhile."""
        self.send("sync", PING)
        return list(iter(self.message, (PONG, b"sync")))

    def close_status(self):
        while (message := self.message())[0] != CLOSE:
            pass
        return int.from_bytes(message[1][:2], "big")

    def close(self):
        self.stream.close()
        self.socket.close()


def handshake(port, target, headers=None):
    headers = headers or ["Host: {host}", "Upgrade: websocket", "Connection: Upgrade",
                          "Sec-WebSocket-Key: {key}", "Sec-WebSocket-Version: 13"]
    values = {"host": f"127.0.0.1:{port}", "key": base64.b64encode(os.urandom(16)).decode()}
    lines = [f"GET {target} HTTP/1.1", *(line.format(**values) for line in headers), "", ""]
    return "\r\n".join(lines).encode()


class Player:
    def __init__(self, host, board_url):
        self.host, self.board_url = host, board_url
        self.id, self.code = re.search(r"/player/(\w+)\?code=(\d+)$", board_url).groups()
        self.page = f"/codenjoy-contest/board/player/{self.id}?code={self.code}"
        self.control = f"/codenjoy-contest/ws?user={self.id}&code={self.code}"

    def connect(self, **options):
        wire = Wire(self.host.port, self.control, **options)
        assert wire.status == 101
        return wire

    def row(self):
        return next(row for row in self.host.controls()["roster"] if row["id"] == self.id)

    def last_reply(self):
        found = re.search(r'id="reply"><code>(.*?)<', self.host.request(self.page).text)
        return found[1] if found else ""


def allow_many_sockets():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))


def announcement(process):
    return "".join(process.stdout.readline() for _ in range(5))


class Host:
    command = ("host", "tetris")

    def __init__(self, sensei, *arguments, **options):
        self.sensei, self.arguments, self.options = sensei, arguments, options
        self.start(0)

    def start(self, port=0, *more):
        self.process = self.sensei.start(*self.command, "--listen", f"127.0.0.1:{port}",
                                         *self.arguments, *more, **self.options)
        self.printed = announcement(self.process)
        found = re.search(r"/host\?key=(\w+)", self.printed)
        assert found, self.printed + self.process.stderr.read()
        local = self.process.stderr.readline() if "--public-url" in self.arguments else self.printed
        self.port, self.key = int(re.search(r"http://127\.0\.0\.1:(\d+)", local)[1]), found[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self, how=signal.SIGINT):
        """Returns what it printed on standard error."""
        self.process.send_signal(how)
        err = self.process.communicate(timeout=PATIENCE_S)[1]
        assert self.process.returncode == (130 if how == signal.SIGINT else -how), err
        return err

    def restart(self, how=signal.SIGKILL, *more):
        self.stop(how)
        self.start(0, *more)

    def request(self, path, form=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection.request("GET" if form is None else "POST", path,
                           form and urllib.parse.urlencode(form), headers)
        response = connection.getresponse()
        answer = Answer(response.status, response.headers, response.read().decode())
        connection.close()
        return answer

    def json(self, path, **headers):
        answer = self.request(path, **headers)
        assert answer.status == 200, answer.text
        return json.loads(answer.text)

    def register(self, name, email=None, **more):
        answer = self.request(REGISTER, {"name": name, "email": email or "a@example.com", **more})
        assert answer.status == 303, answer.text
        return Player(self, answer.headers["Location"])

    def act(self, action, status=303, **fields):
        form = {name.replace("turn_", "turn-"): value for name, value in fields.items()}
        answer = self.request("/host", {"action": action, **form},
                              Authorization=f"Bearer {self.key}")
        allowed = status if isinstance(status, tuple) else (status,)
        assert answer.status in allowed, problem_of(answer)
        return answer

    def refusal(self, action, **fields):
        return problem_of(self.act(action, status=400, **fields))

    def preview(self, action, **fields):
        """(the question on the host's page, the JSON behind it)"""
        page, data = (self.request(path, {"action": action, **fields},
                                   Authorization=f"Bearer {self.key}")
                      for path in ("/host/preview", "/api/host/preview"))
        assert (page.status, data.status) == (200, 200), data.text
        return text_of(page.text), json.loads(data.text)

    def private(self, path):
        """The text that the host gets there."""
        answer = self.request(path, Authorization=f"Bearer {self.key}")
        assert answer.status == 200, answer.text
        return answer.text

    def controls(self):
        return json.loads(self.private("/api/host"))

    def state(self):
        return self.json("/api/projector")["event"]

    def pass_ticks(self, count):
        goal = self.state()["ticks"] + count
        wait_until(lambda: self.state()["ticks"] >= goal)

    def await_break(self):
        """Until the round is over and its games are stored."""
        wait_until(lambda: self.state()["phase"] == "break")
        wait_until(lambda: not self.sensei.sql("SELECT 1 FROM event_round WHERE NOT is_over"))

    def stop_played_round(self):
        """Only a player who has had a tick gets a game, so this waits for one first."""
        self.pass_ticks(1)
        self.act("stop-round")
        self.await_break()

    def screen(self, *players, **request):
        wire = Wire(self.port, "/codenjoy-contest/screen-ws?user=anonymous")
        wire.send(json.dumps({"name": "getScreen", "allPlayersScreen": not players,
                              "players": [player.id for player in players], "room": "tetris",
                              **request}))
        screen = json.loads(wire.message()[1])
        wire.close()
        return screen


def scripted(sensei, event, scores):
    """Plays a round, then sets its stored results to {name: (score, overflows)}."""
    event.act("start-round", ticks=2, turn_ms=1)
    event.await_break()
    event.stop()
    for name, (score, overflows) in scores.items():
        sensei.sql("UPDATE result SET score = ?, penalties = json_set(penalties, '$.overflows', ?)"
                   " WHERE round = (SELECT max(round) FROM game)"
                   " AND version_id = (SELECT id FROM version WHERE name = ?)",
                   score, overflows, name)
    event.start()


def text_of(markup):
    """What a reader sees of it, on one line."""
    return " ".join(html.unescape(re.sub(r"<.*?>", " ", re.sub("</?bdi>", "", markup))).split())


def problem_of(answer):
    found = re.search(r'role="alert">(.*?)</p>', answer.text, re.DOTALL)
    return found[1] if found else answer.text
