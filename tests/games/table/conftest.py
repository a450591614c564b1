import pytest

from tests.support import players, table


@pytest.fixture(params=["ito", "the-game"])
def game(request):
    return request.param


@pytest.fixture
def phone_of(visitor):
    """Opens a person's room in a new browser, signed in as them."""

    def open_room(person, path="", before=lambda page: None, **options):
        page = visitor(**options)
        cookies = person.http.cookies.items()
        url = person.server.url
        page.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        before(page)
        page.goto(f"{url}/r/{person.code}/{path}")
        table.caught_up(page)
        return page

    return open_room


@pytest.fixture
def dealt(site):
    """A game just dealt to people who play through the API. Ito's category has been chosen."""

    def deal(game, names=("Ada", "Bo"), twists=(), server=site):
        people = players.gather(server, game, twists, names, sockets=True)
        people[0].do("start")
        if game == "ito":
            people[0].do("choose", offer=0, settle=True)
        return people

    return deal
