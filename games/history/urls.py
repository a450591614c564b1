from django.urls import path

from games.history import views

app_name = "history"
urlpatterns = [
    path("history/", views.games, name="list"),
    path("history/statistics/", views.results, name="statistics"),
    path("history/export.csv", views.download, name="export"),
    path("history/shared/", views.shared, name="shared"),
    path("history/<int:pk>/", views.game, name="game"),
    path("history/<int:pk>/share/", views.share, name="share"),
    path("history/<int:pk>/revoke/", views.revoke, name="revoke"),
    path("r/<slug:code>/games/<int:number>/", views.from_room, name="from_room"),
    path("api/history", views.games_as_json, name="api"),
]
