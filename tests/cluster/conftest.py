import tempfile
from pathlib import Path

import pytest

from harness import Sensei
from one_node import OneNode


@pytest.fixture(scope="session")
def one_node():
    with tempfile.TemporaryDirectory(prefix="slurm-") as folder:
        Path(folder).chmod(0o755)  # munged insists that its socket be within everyone's reach
        node = OneNode(Path(folder))
        try:
            node.start()
            yield node
        finally:
            node.stop()


@pytest.fixture
def sensei(tmp_path):
    program = Sensei(tmp_path)
    program.env = {name: value for name, value in program.env.items()
                   if not name.startswith(("SLURM", "SBATCH", "PARALLEL"))}
    yield program
    program.stop_all()


@pytest.fixture
def slurm(one_node, sensei):
    """Points `sensei` at the node, and leaves its queue empty."""
    sensei.env.update(one_node.settings)
    yield one_node
    sensei.stop_all()
    one_node.clear()
