from django.urls import path

from content.saved import views

app_name = "saved"
urlpatterns = [
    path("saved/", views.saved, name="saved"),
    path("saved/change/", views.change, name="change"),
]
