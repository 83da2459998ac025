import gc

import pytest
from hypothesis import settings

from tests.support.server import Server

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

# Left as it is, the garbage collector takes a fifth of the time, mostly in going over what was imported.
gc.set_threshold(100_000, 10, 20)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A database with the five demos, made by a true first start."""
    with Server(tmp_path_factory.mktemp("installed"), cold=True) as first:
        first.stop()
    return first.database


@pytest.fixture
def server(tmp_path, installed):
    with Server(tmp_path, copying=installed, lan=True) as running:
        yield running
