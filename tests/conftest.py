import pytest
from hypothesis import settings

from tests.support.server import Server

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, lan=True) as running:
        yield running
