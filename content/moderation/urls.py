from django.urls import path

from content.moderation import views

app_name = "moderation"
urlpatterns = [
    path("lists/suggest/", views.suggest, name="suggest"),
    path("lists/sent/", views.sent, name="sent"),
    path("lists/mine/<slug:slug>/submit/", views.submit, name="submit"),
    path("lists/mine/<slug:slug>/private/", views.make_private, name="private"),
]
