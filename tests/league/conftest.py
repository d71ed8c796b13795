import pytest

from arena.store.database import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "arena.db", create=True) as opened:
        yield opened
