"""The admin's pages and actions on a usual site and a large one, and an owner's import.

Each row gives processor time, queries, and the longest that SQLite's write lock was held at once.
Words on the command line pick rows: `python -m benchmarks.admin import delete`.
"""

import io
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from statistics import median
from typing import Any

from benchmarks.scratch import Work, file_of, seconds, use

# isort: split
import reversion
from django.core.management import call_command
from django.db import transaction
from django.forms.models import model_to_dict
from django.test import Client
from reversion.models import Version

from benchmarks.categories import invented, saved
from benchmarks.locking import watching
from content.categories.hauling import add_categories
from content.categories.models import Category, CategoryList
from content.guides.admin.conflicts import fingerprint
from content.guides.models import Section, Twist
from content.moderation import submissions
from content.moderation.models import Action, Entry, Suggestion
from content.phrases.models import Phrase
from cooprules.accounts.models import Player, User

PASSES = 3
CATEGORIES, LISTS = "/admin/categories/category/", "/admin/categories/categorylist/"
QUEUE, LOG = "/admin/moderation/entry/", "/admin/moderation/action/"
USERS, GUIDES = "/admin/accounts/user/", "/admin/guides/"
numbers = count()


@dataclass(frozen=True)
class Size:
    categories: int
    rows: int  # Of an import, and of a list that is approved or deleted.
    ticked: int
    waiting: int
    records: int  # Accounts, lines of the audit log, and decided entries.
    texts: int  # Added twists, and revisions of one section.


USUAL, LARGE = Size(1000, 50, 10, 30, 200, 5), Size(100_000, 5000, 500, 1000, 20_000, 100)


class Site:
    def __init__(self, size: Size) -> None:
        self.size = size
        use(size.categories)
        self.models = list(Category.objects.order_by("pk"))
        self.client = Client()
        self.client.force_login(User.objects.create_superuser("admin"))
        self.admin = Player.objects.get()
        self.section = Section.objects.filter(guide__slug="ito").earliest("pk")
        self.fill()

    @transaction.atomic
    def fill(self) -> None:
        size = self.size
        while (missing := size.categories - Category.objects.count()) > 0:
            self.new_list(min(missing, 500))
        users = User.objects.bulk_create(User(username=f"user{n}") for n in range(size.records))
        people = Player.objects.bulk_create(Player(user=user) for user in users)
        said = list(zip(people, map(str, invented(size.records, self.models)), strict=True))
        Action.objects.bulk_create(
            Action(moderator=self.admin.user, verb="hide-phrase", author=author, words=words)
            for author, words in said
        )
        Entry.objects.bulk_create(
            Entry(kind="report", state="upheld", author=author, evidence=words)
            for author, words in said
        )
        self.suggestions(size.waiting)
        twist = Twist.objects.filter(guide__slug="ito").earliest("pk")
        for number in range(size.texts):
            twist.pk, twist.slug = None, f"more-{number}"
            twist.save()
            with reversion.create_revision():
                self.section.save()

    def new_list(self, rows: int, owner: Player | None = None) -> CategoryList:
        state = "private" if owner else "public"
        made = CategoryList.objects.create(
            slug=f"list-{next(numbers)}", name="More", owner=owner, state=state
        )
        add_categories(made, invented(rows, self.models))
        return made

    def suggestions(self, how_many: int) -> list[str]:
        into, made = self.models[0].category_list, []
        for category in invented(how_many, self.models):
            suggestion = Suggestion(**category.columns())
            submissions.suggest(suggestion, into, Player.objects.create())
            made.append(f"{suggestion.entry_id}:0")
        return made

    def ask(self, expected: int, address: str, form: dict[str, Any] | None = None) -> Any:
        answer = self.client.get(address) if form is None else self.client.post(address, form)
        assert answer.status_code == expected, (address, answer.status_code)
        return answer

    def get(self, address: str) -> Work:
        return partial(self.ask, 200, address)

    def post(self, address: str, expected: int = 302, **form: Any) -> Work:
        return partial(self.ask, expected, address, form)

    def preview(self, address: str) -> Work:
        rows = invented(self.size.rows, self.models)
        pasted = "\n".join(f"{row.subject}\t{row.low}\t{row.high}" for row in rows)
        return self.post(address, 200, pasted=pasted)

    def confirm(self, address: str) -> Work:
        page: Any = self.preview(address)()
        return self.post(address, previewed=re.findall(r'"previewed" value="(.+?)"', page.text)[0])

    def command(self) -> Work:
        file = saved(list(invented(self.size.rows, self.models)), "csv")
        slug, out = f"list-{next(numbers)}", io.StringIO()
        return partial(call_command, "import_categories", file, list=slug, stdout=out, stderr=out)

    def bulk(self, action: str) -> Work:
        keys = list(self.new_list(self.size.ticked).categories.values_list("pk", flat=True))
        Phrase.objects.bulk_create(
            Phrase(room_key=next(numbers), number=0, kind="category", category_key=key)
            for key in keys * 5
        )
        return self.post(CATEGORIES, action=action, _selected_action=keys, confirmed="", post="yes")

    def submitted(self) -> Entry:
        made = self.new_list(self.size.rows, self.admin)
        submissions.submit(made)
        return made.entries.get()

    def approval(self) -> Work:
        key = self.submitted().pk
        form: dict[str, Any] = {"name": "More", "language": "en", "decision": "approve"}
        return self.post(f"{QUEUE}{key}/", entries=f"{key}:0", **form)

    def owner(self) -> int:
        user = User.objects.create_user(f"owner{next(numbers)}")
        self.new_list(self.size.rows, Player.objects.create(user=user))
        return user.pk

    def edit_section(self, expected: int, page: str = "change/", **more: str) -> Work:
        self.section.refresh_from_db()
        form = model_to_dict(self.section) | {"based_on": fingerprint(self.section), **more}
        form["body"] += " More."
        return self.post(f"{GUIDES}section/{self.section.pk}/{page}", expected, **form)

    def revision(self) -> str:
        return f"history/{Version.objects.get_for_object(self.section).last().pk}/"


def rows() -> Iterator[tuple[str, Callable[[Site], Work]]]:
    """Each row's name, and what prepares one run of it."""
    for name, address in {
        "the front page": "/admin/",
        "the queue": QUEUE,
        "the queue, decided": f"{QUEUE}?decided=1",
        "categories": CATEGORIES,
        "categories, searched": f"{CATEGORIES}?q=coat+pocket",
        "categories, by share chosen": f"{CATEGORIES}?o=7",
        "categories, weak": f"{CATEGORIES}?weak=redrawn",
        "a category’s form": f"{CATEGORIES}1/change/",
        "a new category’s form": f"{CATEGORIES}add/",
        "lists": LISTS,
        "a list’s form": f"{LISTS}1/change/",
        "asking to delete a list": f"{LISTS}1/delete/",
        "the audit log": LOG,
        "the audit log, searched": f"{LOG}?q=coat+pocket",
        "users": USERS,
        "users, searched": f"{USERS}?q=user19",
        "a user’s form": f"{USERS}2/change/",
        "twists": f"{GUIDES}twist/",
        "a twist’s form": f"{GUIDES}twist/1/change/",
        "a guide’s form": f"{GUIDES}guide/1/change/",
        "asking to delete a guide": f"{GUIDES}guide/1/delete/",
    }.items():
        yield name, partial(Site.get, address=address)
    yield "a section’s history", lambda s: s.get(f"{GUIDES}section/{s.section.pk}/history/")
    yield "an old revision", lambda s: s.get(f"{GUIDES}section/{s.section.pk}/{s.revision()}")
    yield "restoring an old revision", lambda s: s.edit_section(302, s.revision())
    yield "previewing a section", lambda s: s.edit_section(200, _preview="1")
    yield "saving a section", lambda s: s.edit_section(302)
    yield (
        "adding a user",
        lambda s: s.post(
            f"{USERS}add/",
            username=f"new{next(numbers)}",
            password1="a walrus",
            password2="a walrus",
        ),
    )
    yield (
        "approving 25 suggestions",
        lambda s: s.post(QUEUE, decision="approve", entries=s.suggestions(25)),
    )
    yield "reading a submitted list", lambda s: s.get(f"{QUEUE}{s.submitted().pk}/")
    yield "approving a submitted list", Site.approval
    yield (
        "asking to delete all categories",
        lambda s: s.post(
            CATEGORIES, 200, action="delete_selected", select_across=1, _selected_action=1
        ),
    )
    yield "retiring ticked categories", lambda s: s.bulk("retire")
    yield "hiding ticked categories", lambda s: s.bulk("hide")
    yield "deleting ticked categories", lambda s: s.bulk("delete_selected")
    yield "an import’s preview", lambda s: s.preview(f"{LISTS}1/import/")
    yield "an import", lambda s: s.confirm(f"{LISTS}{s.new_list(0).pk}/import/")
    yield (
        "an owner’s import",
        lambda s: s.confirm(f"/lists/mine/{s.new_list(0, s.admin).slug}/import/"),
    )
    yield "the import command", Site.command
    yield (
        "deleting a list",
        lambda s: s.post(f"{LISTS}{s.new_list(s.size.rows).pk}/delete/", post="yes"),
    )
    yield (
        "an owner deleting one",
        lambda s: s.post(f"/lists/mine/{s.new_list(s.size.rows, s.admin).slug}/delete/"),
    )
    yield "asking to delete an owner", lambda s: s.get(f"{USERS}{s.admin.user_id}/delete/")
    yield "deleting an owner", lambda s: s.post(f"{USERS}{s.owner()}/delete/", post="yes")


def measure(site: Site, prepare: Callable[[Site], Work]) -> tuple[float, int, float]:
    """The median run's time and longest hold, in ms. What takes long is run only once."""
    use(site.size.categories)
    times, holds = [], []
    for _ in range(PASSES):
        work = prepare(site)
        with watching() as watch:
            times.append(1000 * seconds(work))
        holds.append(1000 * max(watch.holds, default=0))
        if times[-1] > 300:
            break
    return median(times), watch.queries, median(holds)


def main(words: list[str]) -> None:
    use(USUAL.categories)
    call_command("migrate", verbosity=0)
    use(LARGE.categories)
    shutil.copy(file_of(USUAL.categories), file_of(LARGE.categories))
    sites = Site(USUAL), Site(LARGE)
    print(f"Usual: {USUAL}\nLarge: {LARGE}\n")
    print("| | ms, usual | large | queries, usual | large | lock ms, usual | large |")
    print("| --- " * 7 + "|")
    for name, prepare in rows():
        if not words or any(word in name for word in words):
            pairs = zip(*(measure(site, prepare) for site in sites), strict=True)
            cells = " | ".join(f"{figure:.0f}" for pair in pairs for figure in pair)
            print(f"| {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
