"""A database of each schema version opens whole in this one. See tests/released/README.md."""
import gzip
import json
import platform
import shutil

import pytest

from corrections import without_elo_intervals
from harness import Sensei, results_of
from installed import AS_ORDINARY_USER, public_folder
from make_released_database import DATABASES, EVENT, LADDER, REFEREED, UNFINISHED, report

SCHEMA_QUERY = "SELECT sql FROM sqlite_schema ORDER BY name"


@pytest.fixture(params=sorted(DATABASES.glob("*.db.gz")), ids=lambda path: path.name)
def expected(sensei, request):
    """Puts an old database in place, and gives what its own version said of it."""
    sensei.db.write_bytes(gzip.decompress(request.param.read_bytes()))
    answers = request.param.with_name(request.param.name.replace(".db.", ".json."))
    return {**json.loads(gzip.decompress(answers.read_bytes())), "file": request.param.name}


def assert_holds(new, old, where=""):
    """Later versions may add keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, f"{where}/{key} has gone"
            assert_holds(new[key], value, f"{where}/{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for index, value in enumerate(old):
            assert_holds(new[index], value, f"{where}/{index}")
    else:
        assert new == (pytest.approx(old) if isinstance(old, float) else old), where


def assert_reads_as_it_did(sensei, expected):
    reports = [report(sensei), expected["stored"]]
    if expected["file"] == "schema-1.db.gz":
        reports = without_elo_intervals(reports)
    assert_holds(*reports)


def games_in(expected):
    return [game for games in expected["stored"]["games"].values() for game in games]


def test_the_latest_schema_has_a_database(sensei):
    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=1")
    version = sensei.sql("PRAGMA user_version")[0][0]
    missing = [number for number in range(1, version + 1)
               if not (DATABASES / f"schema-{number}.db.gz").exists()]
    assert not missing, "make it as tests/released/README.md says"


def test_it_gets_the_schema_of_a_new_one(sensei, expected):
    sensei("tournaments")
    assert sensei.sql("PRAGMA integrity_check") == [("ok",)]
    assert sensei.sql("PRAGMA foreign_key_check") == []
    migrated = sensei.sql(SCHEMA_QUERY)
    sensei.db = sensei.folder / "new.db"
    sensei("run", "tetris", "random", "--seeds", 1, "--set", "ticks=1", "--db", sensei.db)
    assert migrated == sensei.sql(SCHEMA_QUERY), "a released file in db/schema has changed"


def test_it_reads_as_it_did(sensei, expected):
    assert_reads_as_it_did(sensei, expected)


@pytest.mark.parametrize("folder_mode, file_mode", [(0o555, 0o666), (0o777, 0o444)],
                         ids=["folder", "file"])
def test_it_reads_and_backs_up_where_it_is_read_only(sensei, expected, installed_tree, folder_mode,
                                                     file_mode):
    with public_folder() as folder, public_folder() as elsewhere:
        user = Sensei(folder, [*AS_ORDINARY_USER, installed_tree / "bin" / "sensei"])
        shutil.copy(sensei.db, user.db)
        user.db.chmod(file_mode)
        folder.chmod(folder_mode)
        assert_reads_as_it_did(user, expected)
        user("backup", elsewhere / "copy.db")
        assert_holds(user.json("tournaments", "--db", elsewhere / "copy.db"),
                     expected["stored"]["tournaments"])
        assert user.db.read_bytes() == sensei.db.read_bytes()


def test_it_merges_whole_and_stays_as_it_is(sensei, expected):
    def standings(report):
        return {name: [(row["bot"], row["version"], row["games"], row["rank"]) for row in rows]
                for name, rows in report["standings"].items()}

    old = sensei.db.rename(sensei.folder / "old.db")
    before, stored = old.read_bytes(), expected["stored"]
    sensei("merge", old)
    merged = report(sensei)
    assert old.read_bytes() == before and standings(merged) == standings(stored)
    for name, games in stored["games"].items():
        assert results_of(merged["games"][name]) == results_of(games)


def test_its_traces_verify(sensei, expected):
    refereed = expected["stored"]["games"].get(REFEREED, [])
    traces = [sensei.folder / f"{game['id']}.jsonl" for game in games_in(expected)
              if game["source"] != "remote" and game not in refereed]
    for path in traces:
        path.write_text(sensei("trace", path.stem).stdout)
    sensei("verify", *traces)


def test_it_resumes_with_its_stored_bots(sensei, expected):
    if expected["processor"] != platform.machine():
        pytest.skip("its plugins are for another processor")
    assert len(expected["stored"]["games"][UNFINISHED]) < len(expected["resumed"])
    sensei("resume", UNFINISHED)
    assert results_of(sensei.json("games", UNFINISHED)) == results_of(expected["resumed"])


def test_its_event_comes_back(host, expected):
    if expected["processor"] != platform.machine():
        pytest.skip("its house bot is for another processor")
    roster = host("--name", EVENT).controls()["roster"]
    assert {row["name"] for row in roster} == {"Player one", "random"}


def test_its_ladder_comes_back_with_its_podium(sensei, ladder):
    sensei.db.write_bytes(gzip.decompress((DATABASES / "schema-2.db.gz").read_bytes()))
    podium = ladder("tetris", "--name", LADDER).final()["podium"]
    assert sorted(step["name"] for step in podium) == ["Ann", "Bob"]


def test_its_pages_show(host, expected):
    server, stored = host("--name", "a new event"), expected["stored"]
    pages = ["/", "/tournaments", "/bots", "/games", "/compare?a=greedy&b=random",
             *(f"/tournaments/{row['name']}" for row in stored["tournaments"]),
             *(f"/bots/{row['bot']}" for row in stored["bots"]),
             *(path for game in games_in(expected)
               for path in (f"/games/{game['id']}", f"/api/games/{game['id']}/outline"))]
    assert [page for page in pages
            if server.request(page.replace(" ", "%20")).status != 200] == []
