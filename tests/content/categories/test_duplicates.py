import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.categories import likeness
from content.categories.duplicates import MOST_CANDIDATES, likely_duplicates
from content.categories.hauling import add_categories
from content.categories.models import Category
from tests.content.categories.making import account, make_list


def found_for(*subjects):
    entries = [Category(subject=subject, low="Low", high="High") for subject in subjects]
    return [[each.subject for each in found] for found in likely_duplicates(entries)]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("held", "sent"),
    [
        ("Songs for a shy walrus", "songs for SHY WALRUSES!"),
        ("Things to knit for a walrus", "Knitting for walruses"),
        ("Gifts for a retired walrus", "Presents for a retired walrus"),
        ("Walruses", "Famous walruses"),
        ("Famous walruses", "Walruses"),
        ("好きなおやつ", "好きなおやつは"),
    ],
)
def test_a_rewording_is_found_and_another_subject_is_not(held, sent):
    make_list(held, "Ways to outrun a furious walrus")
    assert found_for(sent) == [[held]]


@pytest.mark.django_db
def test_private_lists_are_not_searched():
    make_list("Songs for a shy walrus", owner=account())
    assert found_for("Songs for a shy walrus") == [[]]


@pytest.mark.django_db
def test_a_crowded_bucket_does_not_hide_another_entry_s_duplicate():
    crowd = (Category(subject="Walruses", low=f"{n}", high="x") for n in range(2 * MOST_CANDIDATES))
    add_categories(make_list(), crowd)
    make_list("Hats for a narwhal")
    assert found_for("Walruses", "Narwhal hats") == [["Walruses"] * 3, ["Hats for a narwhal"]]


@given(st.lists(st.text("bcfhkmp", min_size=3, max_size=3), min_size=4, max_size=12, unique=True))
def test_subjects_that_differ_by_one_word_each_always_share_a_bucket(words):
    mine, yours, *common = words
    filed = likeness.buckets(" ".join([mine, *common]))
    assert set(filed) & set(likeness.neighbouring_buckets(" ".join([yours, *common])))
