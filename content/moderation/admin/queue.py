"""The one queue of submissions and reports, oldest first."""

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from content.categories.forms import ListForm, posted, refusals_shown_on
from content.categories.models import Category
from content.categories.refusal import Refusal
from content.categories.turns import turn
from content.moderation import decisions, submissions
from content.moderation.admin.audited import acting, complaints
from content.moderation.admin.cards import cards
from content.moderation.audit import Moderator
from content.moderation.forms import DecisionForm, SuggestionForm
from content.moderation.models import Entry

ENTRIES_A_PAGE = 25
ROWS_A_CARD = 5


def entries() -> QuerySet[Entry]:
    related = ("suggestion", "category_list", "author__user", "decided_by")
    return Entry.objects.select_related(*related).prefetch_related("reports")


@admin.register(Entry)
class QueueAdmin(admin.ModelAdmin[Entry]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            path("", self.guarded(self.queue), name="moderation_entry_changelist"),
            path("<int:pk>/", self.guarded(self.edit), name="moderation_entry_change"),
        ]

    def guarded(self, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if not self.has_change_permission(request):
                raise PermissionDenied
            return view(request, **kwargs)

        return self.admin_site.admin_view(checked)

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return render(request, f"admin/moderation/{template}", context)

    def queue(self, request: HttpRequest) -> HttpResponse:
        waiting = Entry.objects.filter(state=Entry.State.WAITING)
        kind = request.GET.get("kind")
        chosen = Q(kind=kind) if kind in Entry.Kind.values else Q()
        if request.method == "POST":
            only = self.decide(request)
            # After a card's own button, the moderator goes on from the next card.
            after = waiting.filter(chosen, pk__gt=only).order_by("pk").first() if only else None
            return redirect(request.get_full_path() + (f"#card-{after.pk}" if after else ""))
        decided = "decided" in request.GET
        if decided:
            shown = entries().exclude(state=Entry.State.WAITING).order_by("-pk")
        else:
            shown = entries().filter(chosen, state=Entry.State.WAITING).order_by("pk")
        page = Paginator(shown, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
        counts = dict(waiting.values_list("kind").annotate(Count("pk")))
        return self.page(
            request,
            "queue.html",
            title=_("Queue"),
            page=page,
            cards=cards(list(page), ROWS_A_CARD),
            decided=decided,
            kind=kind if chosen else None,
            counts=counts,
            waiting=sum(counts.values()),
        )

    def decide(self, request: HttpRequest) -> int | None:
        """Each entry stands alone. Gives the key if only one was sent, and it was decided."""
        form = DecisionForm(request.POST)
        if form.is_valid() and form.cleaned_data["decision"] not in decisions.DECISIONS:
            form.add_error("decision", _("Choose what to do with them."))
        if form.errors:
            messages.error(request, complaints(form))
            return None
        by, read = acting(request, form.cleaned_data["reason"]), form.read()
        found = entries().filter(pk__in=read).order_by("pk")
        if len(found) < len(read):
            messages.error(request, _("An entry has gone, with its author's account."))
        done, refused = [], defaultdict(list)
        for entry in found:
            entry.revision = read[entry.pk]
            try:
                if form.cleaned_data["decision"] == "approve":
                    _refuse_unseen(entry)
                with turn():
                    decisions.DECISIONS[form.cleaned_data["decision"]](by, entry)
                done.append(entry.pk)
            except Refusal as refusal:
                refused[str(refusal)].append(str(entry))
        if done:
            said = ngettext("%(count)d entry decided.", "%(count)d entries decided.", len(done))
            messages.success(request, said % {"count": len(done)})
        for why, names in refused.items():
            messages.error(request, f"{', '.join(names)}: {why}")
        return done[0] if len(done) == len(read) == 1 else None

    def edit(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Read a whole submission, edit it and approve it."""
        entry = get_object_or_404(entries().exclude(kind=Entry.Kind.REPORT), pk=pk)
        form: ListForm | SuggestionForm
        if entry.kind == Entry.Kind.LIST:
            form = ListForm(posted(request), instance=copy(entry.category_list))
        else:
            into = {"into": entry.category_list}
            form = SuggestionForm(posted(request), instance=copy(entry.suggestion), initial=into)
        decision, left_out = DecisionForm(posted(request)), []
        if request.method == "POST":
            if not decision.is_valid():
                messages.error(request, complaints(decision))
                return redirect(request.get_full_path())
            # Checked here too, so that a form with errors never comes back on a newer revision.
            if entry.state != Entry.State.WAITING or decision.read().get(pk) != entry.revision:
                messages.error(request, str(decisions.too_late(entry)))
                return redirect(request.get_full_path())
            left_out = [int(key) for key in decision.cleaned_data["left_out"]]
            if form.is_valid():
                with refusals_shown_on(form):
                    _approve(
                        acting(request, decision.cleaned_data["reason"]), entry, form, left_out
                    )
                    messages.success(request, _("Approved."))
                    return redirect(reverse("admin:moderation_entry_changelist", query=request.GET))
        [card] = cards([entry], None)
        context = {"card": card, "entry": entry, "form": form, "left_out": set(left_out)}
        return self.page(request, "edit.html", title=_("Edit and approve"), **context)


def _refuse_unseen(entry: Entry) -> None:
    """The queue shows only the start of a long list, and the rest must not go public unread."""
    waits = entry.kind == Entry.Kind.LIST and entry.state == Entry.State.WAITING
    if waits and entry.category_list:
        unreviewed = submissions.unreviewed(entry.category_list)
        if unreviewed[ROWS_A_CARD:].exists():
            raise Refusal(_("It is too long to show here. Open it, read it all, then approve."))


def _approve(
    by: Moderator, entry: Entry, form: ListForm | SuggestionForm, left_out: list[int]
) -> None:
    if isinstance(form, ListForm):
        details = {name: getattr(form.instance, name) for name in form.fields}
        decisions.approve_list(by, entry, details, left_out)
    else:
        category = Category(**form.instance.columns())
        decisions.approve_suggestion(by, entry, category, form.cleaned_data["into"])
