"""Records what the built version offers to programs. See tests/released/README.md."""
import gzip
import hashlib
import json
import math
import sys
import tempfile
from pathlib import Path

import released_ladder_probes  # noqa: F401 (it adds its probes)
from harness import TESTS, Sensei
from released_probes import IN_ORDER, PROBES, RELEASED, observe

ROOT = TESTS.parent
RECORDS = RELEASED / "records"


def differences(new, old, where=""):
    """Yields what has gone or changed. Objects may gain keys, and tables may gain columns."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{where}/{key} has gone"
            elif key == IN_ORDER:
                yield from differences([item for item in new[key] if item in value], value, where)
            else:
                yield from differences(new[key], value, f"{where}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(new) == len(old):
        for index, value in enumerate(old):
            yield from differences(new[index], value, f"{where}/{index}")
    elif not is_same(new, old):
        yield f"{where} was {old!r:.200} and is {new!r:.200}"


def is_same(new, old):
    """Fractions may differ in their last digits between maths libraries."""
    if {type(new), type(old)} in ({float}, {float, int}):
        return math.isclose(new, old, rel_tol=1e-9, abs_tol=1e-9)
    return type(new) is type(old) and new == old


def checksum(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def in_new_folder(work):
    with tempfile.TemporaryDirectory() as folder:
        sensei = Sensei(Path(folder))
        try:
            return work(sensei)
        finally:
            sensei.stop_all()


def observe_steadily(name):
    """A value that differs between runs would make the test fail at random."""
    first, *others = (in_new_folder(lambda sensei: observe(name, sensei)) for _ in range(3))
    unsteady = [line for other in others for line in differences(other, first, name)]
    if unsteady:
        sys.exit("\n".join(["These differ between runs:", *unsteady]))
    return first


def main():
    version = in_new_folder(lambda sensei: sensei("--version").stdout.split()[1])
    record, checksums = RECORDS / f"{version}.json.gz", RECORDS / f"{version}.sha256"
    if record.exists() or checksums.exists():
        sys.exit(f"{version} is recorded already, and a record never changes.")
    observed = {name: observe_steadily(name) for name in PROBES}
    RECORDS.mkdir(exist_ok=True)
    record.write_bytes(gzip.compress(json.dumps(observed, separators=(",", ":")).encode(), mtime=0))
    frozen = sorted([*RELEASED.glob("*/**/*"), *ROOT.glob("db/schema/*.sql")])
    checksums.write_text("".join(f"{checksum(path)}  {path.relative_to(ROOT)}\n"
                                 for path in frozen if path.is_file()))
    print(f"Wrote {record} and {checksums}")


if __name__ == "__main__":
    main()
