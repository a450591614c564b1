from django.urls import path

from games.live import api, my_rooms, pages

urlpatterns = [
    path("api/me", api.me),
    path("api/games", api.games),
    path("api/rooms", api.create),
    path("api/rooms/<str:code>/join", api.join),
    path("api/rooms/<str:code>/categories", api.categories),
    path("api/rooms/<str:code>/reports", api.report),
    path("api/rooms/<str:code>/hint", api.hint),
    *pages.urlpatterns,
    *my_rooms.urlpatterns,
]
