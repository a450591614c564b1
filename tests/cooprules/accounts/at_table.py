"""Account pages, for people who play on a real server."""

from tests.cooprules.accounts.people import PASSWORD
from tests.support.players import Person


class Browser:
    """A person's cookies, behind the one method of Django's test client that `people` uses."""

    def __init__(self, person):
        self.person = person

    def post(self, url, fields=None):
        response = self.person.post(url, data=fields)
        assert response.status_code == 302, response.text
        return Redirect(response.headers["Location"])


class Redirect:
    def __init__(self, url):
        self.url = url


def sign_up(person, username="ada"):
    Browser(person).post("/accounts/signup/", {"username": username, "password1": PASSWORD})
    return person


def sign_in(person, username="ada"):
    Browser(person).post("/accounts/login/", {"login": username, "password": PASSWORD})
    return person


def second_device(person, username="ada"):
    return sign_in(Person(person.server, person.name), username).join(person.code)
