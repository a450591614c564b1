"""Lists and people for tests."""

import html

from django.contrib.auth.models import Group
from django.test import Client
from django.utils.html import strip_tags

from content.categories.models import Category, CategoryList
from cooprules.accounts.models import Player, User

WORDS = {
    "subject": "Walrus hats",
    "low": "Drab",
    "high": "Dashing",
    "kind": "spoken",
    "audience": "all-ages",
}


def account(name="ada"):
    return Player.objects.create(user=User.objects.create_user(name))


def moderator(name="mod"):
    user = User.objects.create_user(name, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def make_list(*subjects, owner=None, state=None, name="Test list", **columns):
    """A list with a category for each subject: the site's and public, or an owner's and private."""
    state = state or ("private" if owner else "public")
    slug = f"test-{CategoryList.objects.count()}"
    made = CategoryList.objects.create(slug=slug, name=name, owner=owner, state=state)
    for subject in subjects:
        add_category(made, subject, **columns)
    return made


def add_category(category_list, subject, **columns):
    columns = {"low": "Dull", "high": "Thrilling", **columns}
    return Category.objects.create(
        category_list=category_list,
        subject=subject,
        author=category_list.owner,
        reviewed=category_list.state == "public",
        **columns,
    )


def browsing_as(who):
    """A test client signed in as a user, or as a player's user."""
    client = Client()
    client.force_login(getattr(who, "user", who))
    return client


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.text.replace("</td>", " "))).split())


def sign_in(page, who):
    """Gives a browser page the session of a user, or of a player's user."""
    session = browsing_as(who).cookies["sessionid"].value
    page.context.add_cookies(
        [{"name": "sessionid", "value": session, "domain": "127.0.0.1", "path": "/"}]
    )
    return page
