from django.contrib import admin
from django.urls import reverse

from cooprules.adminsearch import ShortSearchAdmin


def test_every_search_in_the_admin_takes_an_endless_word(admin_client):
    searched = [each for each in admin.site._registry.values() if each.search_fields]
    assert searched
    for each in searched:
        assert isinstance(each, ShortSearchAdmin)  # An empty table would pass what follows.
        page = reverse(f"admin:{each.opts.app_label}_{each.opts.model_name}_changelist")
        assert admin_client.get(page, {"q": "e" * 60_000}).status_code == 200
