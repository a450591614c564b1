import pytest

from tests.content.categories.making import account, browsing_as, moderator


@pytest.fixture
def ada(db):
    return account()


@pytest.fixture
def owner(ada):
    return browsing_as(ada)


@pytest.fixture
def mod(db):
    return browsing_as(moderator())
