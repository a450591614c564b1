from django.contrib import admin
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

urlpatterns = [
    path("", include("cooprules.accounts.urls")),
    path("", include("content.categories.urls")),
    path("", include("content.moderation.urls")),
    path("", include("content.saved.urls")),
    path("", include("content.guides.urls")),
    path("", include("games.history.urls")),
    path("", include("games.live.urls")),
    path("jsi18n/", JavaScriptCatalog.as_view(packages=["games"]), name="javascript-catalog"),
    path("admin/", admin.site.urls),
]
