import pytest
from hypothesis import settings

from tests.support.server import Server

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A database with the five demos. Making them takes most of a first start."""
    with Server(tmp_path_factory.mktemp("installed")) as first:
        first.stop()
    return first.database


@pytest.fixture
def server(tmp_path, installed):
    with Server(tmp_path, copying=installed, lan=True) as running:
        yield running
