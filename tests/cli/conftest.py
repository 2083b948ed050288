import h5py
import pytest

from tests.cli.support import cantilever, nacre, step


@pytest.fixture(scope="session")
def solved(tmp_path_factory):
    """A folder with strip.inp and its result: 8 increments, then 4 under another load. Leave it as it is."""
    folder = tmp_path_factory.mktemp("solved")
    (folder / "strip.inp").write_text(cantilever(step(8) + step(4, load=5.0)))
    nacre("run", "strip.inp", cwd=folder)
    return folder


@pytest.fixture
def result(solved):
    with h5py.File(solved / "strip.vtkhdf") as file:
        yield file
