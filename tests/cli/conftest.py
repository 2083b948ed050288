import h5py
import pytest

from tests.cli.support import cantilever, nacre, step


@pytest.fixture(scope="session")
def solved(tmp_path_factory):
    """A folder with strip.inp and its result, of 12 increments. Leave it as it is."""
    folder = tmp_path_factory.mktemp("solved")
    (folder / "strip.inp").write_text(cantilever(step(12)))
    nacre("run", "strip.inp", cwd=folder)
    return folder


@pytest.fixture
def result(solved):
    with h5py.File(solved / "strip.vtkhdf") as file:
        yield file
