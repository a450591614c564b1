from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("cooprules.accounts.urls")),
    path("", include("content.categories.urls")),
    path("", include("content.moderation.urls")),
    path("", include("content.saved.urls")),
    path("", include("content.guides.urls")),
    path("", include("games.history.urls")),
    path("", include("games.live.urls")),
    path("admin/", admin.site.urls),
]
