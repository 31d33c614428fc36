"""Runs the benchmarks, and prints each figure beside its baseline and its target.

A benchmark is a file NAME_bench.c, .py or .js here that prints lines of KEY<tab>VALUE.
"""
import operator
import subprocess
import sys
from pathlib import Path

from targets import TARGETS
from timed_runs import BUILD

HERE = Path(__file__).resolve().parent
FLOORS = "seat"
UNITS = {"ns": ("ns", 1e-9), "us": ("µs", 1e-6), "ms": ("ms", 1e-3), "kb": ("kB", 1),
         "mb": ("MB", 1), "percent": ("%", 1)}
INTERPRETERS = {".py": sys.executable, ".js": "node"}
BOUNDS = {"at most": operator.le, "at least": operator.ge}


def benchmarks():
    return {path.stem.removesuffix("_bench"):
            [INTERPRETERS[path.suffix], path] if path.suffix in INTERPRETERS
            else [BUILD / "tests" / path.stem]
            for path in sorted(HERE.glob("*_bench.*"))}


def measure(name, command):
    print(f"== Measuring {name}", file=sys.stderr, flush=True)
    out = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return {key: float(value) for key, value in (line.split("\t") for line in out.splitlines())}


def unit_of(key):
    return UNITS.get(key.rpartition("_")[2], ("", 1))


def shown(key, value):
    number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{number} {unit_of(key)[0]}".strip()


def judged(figures, title, key, baseline, bound, limit):
    value = figures[key]
    if baseline:
        value *= unit_of(key)[1] / unit_of(baseline)[1] / figures[baseline]
    return [title, shown(key, figures[key]), shown(baseline, figures[baseline]) if baseline else "",
            f"{value:.2f}" if baseline else "",
            f"{bound} {f'{limit} times' if baseline else shown(key, limit)}",
            "yes" if BOUNDS[bound](value, limit) else "NO"]


def print_table(heading, rows):
    widths = [max(map(len, column)) for column in zip(heading, *rows)]
    for row in (heading, ["-" * width for width in widths], *rows):
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print()


def main(names):
    known = benchmarks()
    if unknown := set(names) - set(known):
        sys.exit(f"there is no benchmark {unknown.pop()}; choices: {', '.join(known)}")
    figures = {}
    for name in dict.fromkeys([FLOORS, *(names or known)]):
        figures.update(measure(name, known[name]))
    met = [row for row in TARGETS if row[1] in figures and row[2] in (None, *figures)]
    print_table(["Measure", "Result", "Baseline", "Ratio", "Target", "Met"],
                [judged(figures, *row) for row in met])
    used = {key for row in met for key in row[1:3]}
    print_table(["Other figures", "Result"],
                [[key, shown(key, value)] for key, value in figures.items() if key not in used])


if __name__ == "__main__":
    main(sys.argv[1:])
