import pytest

from content.categories import loading
from content.categories.importing.lines import read_file
from content.categories.models import Category, CategoryList

pytestmark = pytest.mark.django_db


def test_a_new_site_has_at_least_650_spoken_and_50_action_categories_and_none_twice():
    public = Category.objects.public()
    assert public.filter(kind="spoken", audience="all-ages").count() >= 650
    assert public.filter(kind="action").count() >= 50
    assert public.values("fingerprint").distinct().count() == public.count()


def test_each_starter_file_is_just_as_the_importer_would_read_it():
    for details, rows in loading.starter_lists():
        CategoryList(**details).clean_fields()
        table = read_file((loading.FOLDER / f"{details['slug']}.csv").read_bytes())
        assert [line.category.columns() for line in table.sound] == rows


def test_an_upgrade_adds_what_is_new_and_neither_overwrites_nor_brings_back(monkeypatch):
    (details, rows), (deleted, deleted_rows), *rest = loading.starter_lists()
    kept = CategoryList.objects.get(slug=details["slug"])
    edited, removed = kept.categories.order_by("pk")[:2]
    edited.subject = "Edited here"
    edited.save()
    removed.delete()
    CategoryList.objects.filter(slug=deleted["slug"]).delete()
    before = set(Category.objects.values_list("subject", flat=True))

    new = {**rows[0], "subject": "New in this release"}
    upgraded = [(details, [*rows, new]), (deleted, [*deleted_rows, new]), *rest]
    monkeypatch.setattr(loading, "starter_lists", lambda: upgraded)
    loading.load_starter_lists()

    assert set(Category.objects.values_list("subject", flat=True)) == before | {new["subject"]}
    assert not CategoryList.objects.filter(slug=deleted["slug"]).exists()
