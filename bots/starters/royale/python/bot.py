"""__NAME__, a Code Royale bot: mines, a knight barracks, then towers.

This file can be submitted to CodinGame as it is. Print your notes to sys.stderr.
"""

import math
import os
from typing import NamedTuple

# 1 to 3 are Wood 3 to Wood 1, and 4 is Bronze and up. The input does not tell, and building what
# the league lacks loses the game. sensei passes the league; on CodinGame, set it here.
LEAGUE = int(os.environ.get("SENSEI_LEAGUE", 4))
# CodinGame has the arena's rules, and so has sensei with --set rules=arena.
IS_ARENA = os.environ.get("SENSEI_RULES", "arena") == "arena"
TURNS, KNIGHT_HP = (250, 25) if IS_ARENA else (200, 30)
WANTED_INCOME, WANTED_TOWERS, KNIGHTS_COST = 5, 3, 80

NONE, MINE, TOWER, BARRACKS = -1, 0, 1, 2
QUEEN, KNIGHT, ARCHER, GIANT = -1, 0, 1, 2
ME, ENEMY = 0, 1


class Site(NamedTuple):
    id: int
    x: int
    y: int
    radius: int
    gold: int  # -1 out of sight, as is max_rate
    max_rate: int
    structure: int
    owner: int
    param1: int  # a mine's rate, a tower's HP, or the turns until a barracks is idle
    param2: int  # a tower's range, or the type that a barracks trains


class Unit(NamedTuple):
    x: int
    y: int
    owner: int
    type: int
    hp: int


def read_numbers() -> list[int]:
    return [int(word) for word in input().split()]


def my(sites: list[Site], structure: int) -> list[Site]:
    return [site for site in sites if site.owner == ME and site.structure == structure]


def distance_to_rim(unit: Unit, site: Site) -> float:
    return math.hypot(site.x - unit.x, site.y - unit.y) - site.radius


def build_on_nearest(queen: Unit, sites: list[Site], building: str) -> str:
    """Told to build on a far site, the queen walks there."""
    if not sites:
        return "WAIT"
    nearest = min(sites, key=lambda site: distance_to_rim(queen, site))
    return f"BUILD {nearest.id} {building}"


def command_queen(queen: Unit, sites: list[Site]) -> str:
    free_sites = [site for site in sites if site.structure == NONE]
    mines, towers = my(sites, MINE), my(sites, TOWER)
    mine_sites = [site for site in free_sites if site.gold != 0]
    mine_sites += [mine for mine in mines if mine.param1 < mine.max_rate]

    if LEAGUE >= 3 and mine_sites and sum(mine.param1 for mine in mines) < WANTED_INCOME:
        return build_on_nearest(queen, mine_sites, "MINE")
    if not my(sites, BARRACKS):
        return build_on_nearest(queen, free_sites, "BARRACKS-KNIGHT")
    if LEAGUE < 2:
        return "WAIT"
    return build_on_nearest(queen, free_sites if len(towers) < WANTED_TOWERS else towers, "TOWER")


def command_training(gold: int, sites: list[Site]) -> str:
    """A space after the last word would lose the game."""
    idle = [site for site in my(sites, BARRACKS) if site.param1 == 0]
    return f"TRAIN {idle[0].id}" if idle and gold >= KNIGHTS_COST else "TRAIN"


def main() -> None:
    places = [read_numbers() for _ in range(int(input()))]
    while True:
        try:
            gold, _touched_site = read_numbers()
        except EOFError:
            return
        sites = [Site(*place, *read_numbers()[1:]) for place in places]
        units = [Unit(*read_numbers()) for _ in range(int(input()))]
        queen = next(unit for unit in units if unit.owner == ME and unit.type == QUEEN)
        print(command_queen(queen, sites), command_training(gold, sites), sep="\n", flush=True)


main()
