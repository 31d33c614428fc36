import pytest

from harness import Sensei
from hosting import Host
from installed import install_into, public_folder
from ladders import Ladder


@pytest.fixture
def sensei(tmp_path):
    """Runs the built program in an empty folder of its own."""
    program = Sensei(tmp_path)
    yield program
    program.stop_all()


def starter_of(kind, sensei):
    """What the function starts must stop cleanly after the test."""
    started = []
    yield lambda *words, **options: started.append(kind(sensei, *words, **options)) or started[-1]
    for one in started:
        if one.process.returncode is None:
            one.stop()


@pytest.fixture
def host(sensei):
    """Starts `sensei host tetris` with these arguments."""
    yield from starter_of(Host, sensei)


@pytest.fixture
def ladder(sensei):
    """Starts `sensei ladder --uploads` with these arguments."""
    yield from starter_of(Ladder, sensei)


@pytest.fixture(scope="session")
def installed_tree():
    with public_folder() as folder:
        yield install_into(folder)


@pytest.fixture
def copies(sensei):
    """The folder that the bots work in."""
    folder = sensei.folder / "copies"
    folder.mkdir()
    sensei.env["TMPDIR"] = str(folder)
    return folder
