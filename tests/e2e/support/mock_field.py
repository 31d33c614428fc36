"""A Codenjoy server of a game that sensei does not know: heroes share one walled field.

A hero gains points on gold and loses some on a mine, and neither is used up. Cells take one to four
bytes. There is no clock: a tick ends when every player has replied."""
import json

from harness import PATIENCE_S
from mock_codenjoy import Listener

SIZE = 7
MAP = ("☼☼☼☼☼☼☼"
       "☼ ¤ 💣¤☼"
       "☼  ¤  ☼"
       "☼ 💣 ¤¤☼"
       "☼¤   💣☼"
       "☼   ¤ ☼"
       "☼☼☼☼☼☼☼")
POINTS = {"¤": 5, "💣": -2}
STEPS = {"LEFT": -1, "RIGHT": 1, "UP": -SIZE, "DOWN": SIZE}
RECODED = str.maketrans("☼ ¤💣☺☻", "ABCDEF")


class Field(Listener):
    """`screen` is "number" or "object", for the form of a score; "shared", where the field has one
    entry with one player's view; or None. `wrap` turns the cells into the board."""

    def __init__(self, players, screen="number", wrap=lambda cells: cells, room="miners"):
        super().__init__(players, screen)
        self.wrap, self.room = wrap, room
        self.places = {player: SIZE * (row + 1) + 1 for row, player in enumerate(players)}
        self.scores = {player: 100 * (i + 1) for i, player in enumerate(players)}
        # By player, with an entry for each tick.
        self.boards, self.replies, self.totals = ({each: [] for each in players} for _ in range(3))
        self.peers, self.viewers = {}, []

    def accept(self, count=1):
        for _ in range(count):
            peer = self.accepted["ws"].get(timeout=PATIENCE_S)
            self.peers[peer.user] = peer
        while self.screen and len(self.viewers) < len(self.peers):
            self.viewers.append(self.accepted["screen-ws"].get(timeout=PATIENCE_S))

    def cells(self, player):
        cells = list(MAP)
        for place in self.places.values():
            cells[place] = "☻"
        cells[self.places[player]] = "☺"
        return "".join(cells)

    def answer(self, question):
        if question["room"] != self.room:
            return {}
        player = self.players[-1] if self.screen == "shared" else question["players"][0]
        scores = {each: {"score": score, "rounds": [1, 2]} if self.screen == "object" else score
                  for each, score in self.scores.items()}
        return {player: {"boardSize": SIZE, "game": "miners", "info": "", "group": self.players,
                         "board": self.wrap(self.cells(player).translate(RECODED)),
                         "score": scores[player], "scores": scores,
                         "teams": dict.fromkeys(self.players, 0)}}

    def move(self, player, reply):
        target = self.places[player] + STEPS.get(reply, 0)
        if MAP[target] != "☼" and target not in self.places.values():
            self.places[player] = target
            self.scores[player] += POINTS.get(MAP[target], 0)

    def tick(self, count=1):
        for _ in range(count):
            for viewer in self.viewers:
                viewer.send(json.dumps(self.answer(json.loads(viewer.receive()))))
            for player, peer in self.peers.items():
                board = self.wrap(self.cells(player))
                text = board if isinstance(board, str) else json.dumps(board, ensure_ascii=False)
                self.boards[player].append(text)
                self.totals[player].append(self.scores[player])
                peer.send("board=" + text)
            for player, peer in self.peers.items():
                self.replies[player].append(peer.receive())
                self.move(player, self.replies[player][-1])

    def gain(self, player, first=0, last=-1):
        return self.totals[player][last] - self.totals[player][first]

    def see_off(self):
        for peer in [*self.peers.values(), *self.viewers]:
            while peer.receive() is not None:
                pass
