"""Editors, and the admin's forms as a browser would send them."""

from django.contrib.auth.models import Group
from django.test import Client

from content.guides.models import Guide
from tests.cooprules.accounts.people import PASSWORD, account


def editor_account(username="edith"):
    user = account(username, is_staff=True)
    user.groups.add(Group.objects.get(name="Editors"))
    return user


def editor(username="edith"):
    client = Client()
    client.force_login(editor_account(username))
    return client


def editor_in(page):
    editor_account()
    page.goto("/admin/")
    page.locator("[name=login], [name=username]").fill("edith")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url("**/admin/")
    return page


def address(text, page="change"):
    return f"/admin/guides/{text._meta.model_name}/{text.pk}/{page}/"


def filled(response):
    """What the form on this page holds."""
    values = {field.name: field.value() for field in response.context["adminform"].form}
    ticks = {"published"}
    return {
        name: value
        for name, value in values.items()
        if value is not None and (value or name not in ticks)
    }


def submit(client, url, **changes):
    return client.post(url, filled(client.get(url)) | changes)


def add_twist(client, game="ito", **changes):
    fields = {
        "guide": Guide.objects.get(slug=game).pk,
        "name": "New twist",
        "slug": "new-twist",
        "summary": "Something changes.",
        "origin": "house",
        "published": True,
    }
    return submit(client, "/admin/guides/twist/add/", **fields | changes)


def other_game(**fields):
    usual = {"name": "Quiet Stack", "slug": "quiet-stack", "summary": "Stack in silence."}
    size = {"min_players": 3, "max_players": 12, "minutes": 45, "published": True}
    return Guide.objects.create(**usual | size | fields)
