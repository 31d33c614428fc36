"""Refuses an include that points up the layers, or that does not name its folder from the root.

Usage: check_layers.py FILE...   (from the root of the tree)
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include from itself and from those before it.
LAYERS = [
    "base/", "db/sqlite/", "db/tables/", "db/queries/", "db/merge/",
    "runner/games/", "runner/seat/", "runner/starters/",
    "runner/versions/build/", "runner/versions/toolchains/", "runner/versions/",
    "runner/referees/", "runner/match/",
    "runner/replay/", "runner/standings/", "runner/tournament/", "runner/tune/",
    "runner/players/", "runner/loop/",
    "runner/ladder/", "runner/event/", "runner/codenjoy/",
    "web/template/", "web/http/", "web/results/", "web/players/", "web/ladder/", "web/event/",
    "cli/",
]
INCLUDE = re.compile(r'\s*#\s*include\s*"([^"]*)"')


def layer_of(path: str) -> int | None:
    return next((rank for rank, folder in enumerate(LAYERS) if path.startswith(folder)), None)


def objection(path: str, header: str) -> str | None:
    """Why the file may not include the header, or None if it may."""
    if path.startswith(("bots/", "runner/include/")):
        is_beside = "/" not in header and Path(path).with_name(header).is_file()
        if is_beside or (path.startswith("bots/sdk/") and header.startswith("runner/games/")):
            return None
        return "a bot includes only its own headers and the public ones"
    own, included = layer_of(path), layer_of(header)
    if own is None:
        return f"its folder is not among the layers in {Path(__file__).name}"
    if included is None or ".." in header:
        return "an include names its folder from the root"
    return f"{LAYERS[own]} lies below {LAYERS[included]}" if included > own else None


def findings(path: str) -> Iterator[str]:
    for number, line in enumerate(Path(path).read_text().splitlines(), 1):
        if (include := INCLUDE.match(line)) and (reason := objection(path, include[1])):
            yield f'{path}:{number}: cannot include "{include[1]}": {reason}'


if __name__ == "__main__":
    sys.exit("\n".join(finding for path in sys.argv[1:] for finding in findings(path)) or None)
