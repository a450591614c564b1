"""A person's own lists."""

from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from content.categories import editing, exporting, hauling
from content.categories.forms import CategoryForm, ListForm, posted, refusals_shown_on
from content.categories.importing.steps import import_step
from content.categories.models import Category
from content.categories.views.access import author, own_list
from content.categories.views.public import CATEGORIES_A_PAGE
from cooprules.ratelimit import Limit

IMPORT_STEPS = Limit("list-imports", 30, 60)


@login_required
def index(request: HttpRequest) -> HttpResponse:
    owner = author(request)
    form = ListForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            editing.create_own_list(form.instance, owner)
            page = "categories:import" if "import" in request.POST else "categories:own"
            return redirect(page, form.instance.slug)
    held = Category.objects.filter(category_list__owner=owner)
    sizes = dict(held.values_list("category_list").annotate(Count("pk")))
    lists = [(each, sizes.get(each.pk, 0)) for each in owner.lists.order_by("-pk")]
    return render(request, "categories/mine.html", {"lists": lists, "form": form})


@login_required
def detail(request: HttpRequest, slug: str) -> HttpResponse:
    category_list = own_list(request, slug)
    form = CategoryForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            editing.add_category(category_list, form.instance)
            messages.success(request, _("Added: %(subject)s") % {"subject": form.instance.subject})
            return redirect("categories:own", slug)
    found = category_list.categories.search(request.GET.get("q", "")).order_by("-pk")
    page = Paginator(found, CATEGORIES_A_PAGE).get_page(request.GET.get("page"))
    empty = not category_list.categories.exists()
    context = {"list": category_list, "page": page, "form": form, "empty": empty}
    return render(request, "categories/own.html", context)


@login_required
def details(request: HttpRequest, slug: str) -> HttpResponse:
    category_list = own_list(request, slug)
    form = ListForm(posted(request), instance=copy(category_list))
    if form.is_valid():
        with refusals_shown_on(form):
            editing.change_details(form.instance)
            messages.success(request, _("Saved."))
            return redirect("categories:own", slug)
    return render(request, "categories/details.html", {"list": category_list, "form": form})


@login_required
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    category_list = own_list(request, slug)
    if request.method != "POST":
        return render(request, "categories/delete.html", {"list": category_list})
    hauling.delete_list(category_list)
    messages.success(request, _("Deleted: %(name)s") % {"name": category_list.name})
    return redirect("categories:mine")


@login_required
def category(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    category_list = own_list(request, slug)
    edited = get_object_or_404(category_list.categories, pk=pk)
    if "remove" in request.POST:
        edited.delete()
        messages.success(request, _("Removed: %(name)s") % {"name": edited})
        return redirect("categories:own", slug)
    form = CategoryForm(posted(request), instance=edited)
    if form.is_valid():
        with refusals_shown_on(form):
            editing.change_category(edited)
            messages.success(request, _("Saved."))
            return redirect("categories:own", slug)
    return render(request, "categories/category.html", {"list": category_list, "form": form})


@login_required
def import_rows(request: HttpRequest, slug: str) -> HttpResponse:
    category_list = own_list(request, slug)
    if request.method == "POST" and not IMPORT_STEPS.spend(category_list.owner_id):
        return render(request, "429.html", status=429)
    context = import_step(request, category_list)
    if context is None:
        return redirect("categories:own", slug)
    return render(request, "categories/import.html", {**context, "list": category_list})


@login_required
def export(request: HttpRequest, slug: str) -> HttpResponse:
    category_list = own_list(request, slug)
    return exporting.download(category_list, category_list.categories.in_use())
