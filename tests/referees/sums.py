"""A referee for tests: sums.py SEED [FLAGS] PLAYER...

In each turn a seat reads a line with the turn, a number and every score. It replies with a number,
and gains a point for each that it is above the one that it read, up to 9. A seat that fails to
reply is out, and scores -1. The flags make it behave as various real referees do.
"""
import argparse
import json
import os
import random
import select
import subprocess
import sys
import threading
import time


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("seed", type=int)
    parser.add_argument("players", nargs="+")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--lines", type=int, default=1, help="of a reply; the last one counts")
    parser.add_argument("--limit", type=float, help="in seconds; it checks its clock first")
    parser.add_argument("--start", choices=["path", "split", "shell", "twice"], default="path")
    parser.add_argument("--together", action="store_true", help="ask all seats, then read")
    parser.add_argument("--notices", action="store_true", help="send lines that need no reply")
    parser.add_argument("--pieces", type=float, help="the pause in the middle of each input")
    parser.add_argument("--slow", type=int, help="pause in this turn, unless the reply is there")
    parser.add_argument("--linger", type=float, help="keep a thread for so long after the game")
    parser.add_argument("--naive", action="store_true", help="raise at a missing reply")
    parser.add_argument("--json", action="store_true", help="print ranks and errors")
    parser.add_argument("--log", help="write what the players wrote to standard error here")
    return parser.parse_intermixed_args()


ARGUMENTS = read_arguments()


class Player:
    def __init__(self, command: str) -> None:
        how = ARGUMENTS.start
        words = {"shell": command, "split": command.split()}.get(how, [os.path.realpath(command)])
        self.processes = [
            subprocess.Popen(words, shell=how == "shell", bufsize=0, stdin=subprocess.PIPE,
                             stdout=subprocess.PIPE,
                             stderr=subprocess.PIPE if ARGUMENTS.log else None)
            for _ in range(2 if how == "twice" else 1)]
        process = self.processes[-1]
        assert process.stdin and process.stdout
        self.input, self.output, self.errors = process.stdin, process.stdout, process.stderr
        self.score = 0
        self.asked_at = 0.0

    def send(self, line: str) -> None:
        if ARGUMENTS.pieces is not None:
            self.input.write(line[:1].encode())
            time.sleep(ARGUMENTS.pieces)
            line = line[1:]
        self.input.write(f"{line}\n".encode())
        self.asked_at = time.monotonic()

    def read_line(self) -> bytes:
        if ARGUMENTS.limit:
            left = self.asked_at + ARGUMENTS.limit - time.monotonic()
            if left <= 0 or not select.select([self.output], [], [], left)[0]:
                return b""
        return self.output.readline()

    def read_move(self, turn: int, number: int) -> None:
        if turn == ARGUMENTS.slow and not select.select([self.output], [], [], 0)[0]:
            time.sleep(2 * ARGUMENTS.limit)
        reply = [self.read_line() for _ in range(ARGUMENTS.lines)][-1]
        try:
            self.score += max(0, min(9, int(reply) - number))
        except ValueError:
            if ARGUMENTS.naive:
                raise
            self.score = -1

    def read_errors(self) -> str:
        assert self.errors
        os.set_blocking(self.errors.fileno(), False)
        return (self.errors.read() or b"").decode()


def play(players: list[Player]) -> None:
    dice = random.Random(ARGUMENTS.seed)
    for turn in range(ARGUMENTS.turns):
        number = dice.randrange(100)
        playing = [player for player in players if player.score >= 0]
        for group in [playing] if ARGUMENTS.together else [[player] for player in playing]:
            scores = " ".join(str(player.score) for player in players)
            for player in group:
                player.send(f"{turn} {number} {scores}")
            for player in group:
                player.read_move(turn, number)
        print(f"turn {turn} is over", file=sys.stderr)
        for player in playing if ARGUMENTS.notices else []:
            player.send("notice")


def main() -> None:
    players = [Player(command) for command in ARGUMENTS.players]
    play(players)
    if ARGUMENTS.linger:
        threading.Timer(ARGUMENTS.linger, lambda: None).start()
    scores = [player.score for player in players]
    if ARGUMENTS.log:
        with open(ARGUMENTS.log, "w", encoding="utf-8") as log:
            json.dump([player.read_errors() for player in players], log)
    if ARGUMENTS.json:
        print(json.dumps({"ranks": [sum(other > score for other in scores) for score in scores],
                          "errors": [int(score < 0) for score in scores]}))
    else:
        print(*scores, f"turns={ARGUMENTS.turns}", sep="\n")


main()
