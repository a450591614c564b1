"""Every page and socket, tried by every kind of visitor. The table is in access.txt."""

import json
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_plus, urlsplit

from django.contrib.auth.models import Group
from django.test import Client
from django.urls import get_resolver, resolve
from reversion.models import Version
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from content.categories.hauling import add_categories
from content.categories.models import Category, CategoryList
from content.guides.models import Guide, Question, Section, Twist
from content.moderation.models import Action, Entry, Suggestion
from content.moderation.submissions import suggest
from cooprules import health
from cooprules.accounts.models import Player, User
from games.history.models import Game
from games.live import routing
from tests.cooprules.accounts.at_table import sign_up
from tests.support.players import Person, Socket, finish_ito, gather

LOOP_ROUTES = [*routing.http, *health.routes]
ROLES = ("stranger", "guest", "member", "host", "editor", "moderator", "admin")
REFUSALS = ("in", "403", "404", "405")
# Whatever a page's status, these words reach these visitors, and nobody else.
SECRETS = {
    "whispered in chat": {"member", "host"},
    "Something from": {"member", "host"},
    "an unshared subject": {"host"},
    "host@example.org": {"host", "admin"},
}


class Row(NamedTuple):
    method: str
    url: str
    expected: list[str]
    body: object = None


def model_pages(url, versions):
    model, name = re.fullmatch(r"(.*/)\{(\w+)\}/", url).groups()
    yield from (model, f"{model}add/", f"{url}change/", f"{url}history/", f"{url}delete/", url)
    if versions:
        version = f"{{{name}_version}}/"
        yield from (f"{model}recover/", f"{model}recover/{version}", f"{url}history/{version}")


def table():
    """Its rows. One of a model's pages may be given a row of its own further down."""
    rows = {}
    for line in Path(__file__).with_name("access.txt").read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        method, *expected, rest = line.split(maxsplit=len(ROLES) + 1)
        url, _, body = rest.partition(" ")
        if method in ("MODEL", "VERSIONS"):
            for page in model_pages(url, method == "VERSIONS"):
                # The bare address of an object only leads on to its change page.
                cells = ["in"] * 4 + ["go"] * 3 if page == url else expected
                rows[page, ""] = Row("GET", page, cells)
        else:
            rows[url, body] = Row(method, url, expected, json.loads(body) if body else None)
    return list(rows.values())


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def route_of(row):
    path = re.sub(r"\{\w+\}", "1", urlsplit(row.url).path)
    for each in routing.sockets if row.method == "SOCKET" else LOOP_ROUTES:
        if each.pattern.match(path[1:]):
            return str(each.pattern)
    return resolve(path).route


def test_every_route_is_in_the_table():
    served = routes([*get_resolver().url_patterns, *LOOP_ROUTES, *routing.sockets])
    assert set(served) - {route_of(row) for row in table()} == set()


def staff(site, name, group=None):
    user = User.objects.create_user(name, password=name, is_staff=True, is_superuser=group is None)
    user.groups.set(Group.objects.filter(name=group))
    person, client = Person(site, name), Client()
    client.force_login(user)
    person.http.cookies.set("sessionid", client.cookies["sessionid"].value, "127.0.0.1")
    return person


def set_the_scene(site):
    """The visitors by role, and the values that the table's addresses name."""
    host, member = gather(site, names=("Hosting", "Member"))
    sign_up(host, "hosting")
    User.objects.update(email="host@example.org")
    for person in (host, member):
        person.do("chat", text="whispered in chat")
    host.do("start")
    finish_ito([host, member])
    owner, public = Player.objects.get(user__isnull=False), CategoryList.objects.earliest("pk")
    private = CategoryList.objects.create(slug="unshared", name="Unshared", owner=owner)
    add_categories(private, [Category(subject="an unshared subject", low="Low", high="High")])
    suggest(Suggestion(subject="Sizes of spoons", low="Tiny", high="Vast"), public, owner)
    names = {
        "code": host.code,
        "game": Game.objects.get().pk,
        "user": owner.user_id,
        "group": Group.objects.earliest("pk").pk,
        "public": public.slug,
        "public_key": public.pk,
        "private": private.slug,
        "private_key": private.pk,
        "private_category": private.categories.get().pk,
        "category": public.categories.earliest("pk").pk,
        "action": Action.objects.create(verb=Action.Verb.DISMISS).pk,
        "entry": Entry.objects.get().pk,
    }
    for model in (Guide, Section, Question, Twist):
        version, name = Version.objects.get_for_model(model).earliest("pk"), model._meta.model_name
        names |= {name: version.object_id, f"{name}_version": version.pk}
    cast = [Person(site, "Stranger"), Person(site, "Guest").open(), member, host]
    cast += [staff(site, "editor", "Editors"), staff(site, "moderator", "Moderators")]
    return dict(zip(ROLES, [*cast, staff(site, "admin")], strict=True)), names


def over_socket(person, url):
    cookie = "; ".join(f"{name}={value}" for name, value in person.http.cookies.items())
    site, headers = person.server.url, {"Cookie": cookie}
    try:
        opened = connect(f"ws{site[4:]}{url}", origin=site, additional_headers=headers, proxy=None)
    except InvalidStatus as refused:
        return str(refused.response.status_code), ""
    with opened:
        socket = Socket(opened)
        first = socket.wait(lambda frame: True)
        return "ok" if first["type"] == "view" else str(socket.closing()[0]), str(socket.frames)


def attempt(person, method, url, body=None):
    """The table's word for what happened, and all that came back."""
    if method == "SOCKET":
        return over_socket(person, url)
    answer = person.http.get(url) if method == "GET" else person.post(url, body)
    if answer.is_redirect:
        target = unquote_plus(answer.headers["Location"])
        return "in" if "/login/" in target else "go", target
    return "ok" if answer.is_success else str(answer.status_code), answer.text


def test_every_visitor_gets_what_the_table_says_and_no_secret(start_server):
    site = start_server()  # With the usual limits and password hashing.
    cast, names = set_the_scene(site)
    wrong, readers = [], {secret: set() for secret in SECRETS}
    for row in table():
        url = row.url.format_map(names)
        for (role, person), expected in zip(cast.items(), row.expected, strict=True):
            got, text = attempt(person, row.method, url, row.body)
            if got != expected:
                wrong.append(f"{row.method} {row.url} as {role}: {got}, not {expected}")
            # Whoever may not read a page may not post to it either.
            if row.method == "GET" and expected in REFUSALS:
                posted, more = attempt(person, "POST", url)
                text += more
                if posted not in REFUSALS:
                    wrong.append(f"POST {row.url} as {role}: {posted}, not a refusal")
            for secret, allowed in SECRETS.items():
                if secret in text:
                    readers[secret].add(role)
                    if role not in allowed:
                        wrong.append(f"{row.method} {row.url} shows {role} {secret!r}")
    assert not wrong, "\n".join(wrong)
    assert readers == SECRETS
    assert "Traceback" not in site.log
