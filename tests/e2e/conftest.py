import pytest

from harness import Sensei


@pytest.fixture
def sensei(tmp_path):
    """Runs the built program in an empty folder of its own."""
    program = Sensei(tmp_path)
    yield program
    program.stop_all()
