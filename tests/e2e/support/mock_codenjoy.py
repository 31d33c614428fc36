"""The habits of the real Codenjoy server, old and new, sharing no code with `sensei host`.

It has no rules and no clock. It deals the boards of a trace, each as soon as the one before has
its reply, so that no test depends on time. A test's script says what else happens, and when."""
import base64
import contextlib
import hashlib
import json
import queue
import socket
import struct
import threading
import urllib.parse

from harness import PATIENCE_S

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
CODE = "0071234567890123456"
RECODED = str.maketrans("IJLOSTZ.", "ABCDEFGH")
# With so long a tick, the clock never takes a slow machine for a late bot.
UNHURRIED = ("--set", "turn-ms=600000")


class Peer:
    """One accepted WebSocket."""

    def __init__(self, connection, stream, user):
        self.connection, self.stream, self.user = connection, stream, user
        self.pings = 0
        self.close_status = None

    def send(self, payload, opcode=TEXT, final=True):
        payload = payload.encode() if isinstance(payload, str) else payload
        size = len(payload)
        length = (bytes([size]) if size < 126 else struct.pack("!BH", 126, size) if size < 1 << 16
                  else struct.pack("!BQ", 127, size))
        self.connection.sendall(bytes([0x80 * final | opcode]) + length + payload)

    def frame(self):
        try:
            first, size = self.stream.read(2)
        except (ValueError, ConnectionError):
            return CLOSE, b""
        size &= 0x7F
        if size >= 126:
            size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
        mask = self.stream.read(4)
        return first & 0xF, bytes(b ^ mask[i % 4] for i, b in enumerate(self.stream.read(size)))

    def receive(self):
        """The next text, which must be UTF-8; None once the client has gone."""
        while True:
            opcode, payload = self.frame()
            if opcode == TEXT:
                return payload.decode()
            if opcode == CLOSE:
                self.close_status = int.from_bytes(payload[:2], "big")
                self.close()
                return None
            if opcode == PING:
                self.pings += 1
                with contextlib.suppress(OSError):
                    self.send(payload, PONG)

    def close(self, status=None):
        """Without a status, the connection just breaks."""
        if status:
            self.send(struct.pack("!H", status), CLOSE)
            while self.frame()[0] != CLOSE:
                pass
        self.stream.close()
        self.connection.close()


class Listener:
    """Accepts the players' sockets and, with a `screen`, those that ask for scores."""

    def __init__(self, players, screen, tls=None):
        self.players, self.screen, self.tls = players, screen, tls
        self.code = CODE
        self.targets = []
        self.accepted = {"ws": queue.Queue(), "screen-ws": queue.Queue()}
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.listen, daemon=True).start()

    def url(self, player=None):
        return (f"http{'s' if self.tls else ''}://127.0.0.1:{self.port}"
                f"/codenjoy-contest/board/player/{player or self.players[0]}?code={CODE}")

    def listen(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self.greet, args=self.listener.accept()[:1],
                                 daemon=True).start()

    def stop(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def status_for(self, name, query):
        if name == "screen-ws":
            return 101 if self.screen else 404
        if name != "ws":
            return 404
        return 101 if query["user"][0] in self.players and query["code"] == [self.code] else 401

    def greet(self, connection):
        connection.settimeout(PATIENCE_S)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(OSError, IndexError):
            if self.tls:
                connection = self.tls.wrap_socket(connection, server_side=True)
            stream = connection.makefile("rb")
            target = urllib.parse.urlsplit(stream.readline().decode("latin-1").split()[1])
            lines = iter(lambda: stream.readline().decode().strip(), "")
            headers = {name.lower(): value for name, value in (s.split(": ", 1) for s in lines)}
            self.targets.append(target.geturl())
            name = target.path.removeprefix("/codenjoy-contest/")
            query = urllib.parse.parse_qs(target.query)
            status = self.status_for(name, query)
            connection.sendall(response(status, headers["sec-websocket-key"], target.geturl()))
            if status == 101:
                self.accepted[name].put(Peer(connection, stream, query["user"][0]))
                return
        connection.close()


class Mock(Listener):
    """`screen` is "new", "old", "empty" (as for a wrong room), "silent" or None (status 404)."""

    def __init__(self, trace, player="demo1", screen="new", old_boards=False, tls=None):
        super().__init__([player], screen, tls)
        self.trace, self.player, self.old_boards = trace, player, old_boards
        self.earlier_points = 0
        self.tick = 0
        self.replies, self.questions = [], []
        self.peer = self.viewer = None

    def accept(self):
        self.peer = self.accepted["ws"].get(timeout=PATIENCE_S)

    def board(self):
        board = dict(self.trace[self.tick]["board"])
        if self.old_boards:
            del board["levelProgress"]
            board["layers"] = [board["layers"][0].replace(".", " ")]
        return board

    def show_screen(self):
        self.viewer = self.viewer or self.accepted["screen-ws"].get(timeout=PATIENCE_S)
        self.questions.append(json.loads(self.viewer.receive()))
        score = self.trace[self.tick]["score"] + self.earlier_points
        board = self.board()
        board["layers"] = [board["layers"][0].translate(RECODED)]
        entry = {"boardSize": 18, "board": board, "score": score, "info": "",
                 "scores": {self.player: score}}
        entry.update({"gameName": "tetris", "heroesData": {}} if self.screen == "old" else
                     {"game": "tetris", "teams": {self.player: 0}, "group": [self.player]})
        self.viewer.send(json.dumps({} if self.screen == "empty" else {self.player: entry}))

    def exchange(self, message):
        self.peer.send(message)
        self.replies.append(self.peer.receive())

    def deal(self, count, screen_first=True):
        for _ in range(count):
            has_screen = self.screen not in (None, "silent")
            if has_screen and screen_first:
                self.show_screen()
            self.exchange("board=" + json.dumps(self.board(), separators=(",", ":")))
            if has_screen and not screen_first:
                self.show_screen()
            self.tick += 1

    def see_off(self):
        assert self.peer.receive() is None
        while self.viewer and self.viewer.receive() is not None:
            pass


def finish(sensei, process, *mocks, status=0):
    """Returns all that `connect` printed, in which, as in the database, there is no code."""
    for mock in mocks:
        mock.see_off()
    out, err = process.communicate(timeout=PATIENCE_S)
    assert process.returncode == status, err
    assert CODE not in out + err
    assert not any(CODE.encode() in file.read_bytes() for file in sensei.folder.glob("sensei.db*"))
    return out + err


def results(sensei):
    return [game["players"][0] for game in sensei.json("games")]


def response(status, key, target):
    if status != 101:
        body = f"<html><body>HTTP ERROR {status} at {target}</body></html>"
        return (f"HTTP/1.1 {status} Refused\r\nContent-Type: text/html\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}").encode()
    digest = hashlib.sha1((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").encode()).digest()
    return ("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: WebSocket\r\n"
            f"Sec-WebSocket-Accept: {base64.b64encode(digest).decode()}\r\n\r\n").encode()
