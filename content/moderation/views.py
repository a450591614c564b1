"""An author's side of moderation: submit, suggest, and read the decisions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from content.categories.forms import posted, refusals_shown_on
from content.categories.refusal import Refusal
from content.categories.views.access import author, own_list
from content.moderation import submissions
from content.moderation.forms import SuggestionForm
from content.moderation.models import Entry
from cooprules.ratelimit import Limit

SENDING = Limit("submissions", 20, 60)


@login_required
@require_POST
def submit(request: HttpRequest, slug: str) -> HttpResponse:
    category_list = own_list(request, slug)
    if not SENDING.spend(category_list.owner_id):
        return render(request, "429.html", status=429)
    try:
        submissions.submit(category_list)
        messages.success(request, _("Sent to the moderators. Their decision will appear here."))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("categories:own", slug)


@login_required
@require_POST
def make_private(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        submissions.make_private(own_list(request, slug))
        messages.success(request, _("The list is private now."))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("categories:own", slug)


@login_required
def suggest(request: HttpRequest) -> HttpResponse:
    player = author(request)
    form = SuggestionForm(posted(request), initial={"into": request.GET.get("list")})
    if form.is_valid():
        with refusals_shown_on(form):
            if not SENDING.spend(player.pk):
                raise Refusal(_("That is a lot at once. Wait a minute, then send it again."))
            submissions.suggest(form.instance, form.cleaned_data["into"], player)
            messages.success(request, _("Thank you. A moderator's decision will appear here."))
            return redirect("moderation:sent")
    return render(request, "moderation/suggest.html", {"form": form})


@login_required
def sent(request: HttpRequest) -> HttpResponse:
    entries = author(request).entries.exclude(kind=Entry.Kind.REPORT)
    entries = entries.select_related("suggestion", "category_list").order_by("-pk")
    page = Paginator(entries, 30).get_page(request.GET.get("page"))
    return render(request, "moderation/sent.html", {"page": page})
