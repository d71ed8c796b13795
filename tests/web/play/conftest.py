import pytest

from tests.web.browser import browser, new_page  # noqa: F401
from tests.web.portal.helpers import served


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """Shared, since its two rooms are processes that take a second to start."""
    with served(tmp_path_factory.mktemp("play") / "arena.db") as site:
        yield site
