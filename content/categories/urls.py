from django.urls import path

from content.categories.views import own, public, tabletop

app_name = "categories"
urlpatterns = [
    path("games/ito/draw/", tabletop.draw_two, name="draw"),
    path("lists/", public.index, name="index"),
    path("lists/public/<slug:slug>/", public.detail, name="public"),
    path("lists/public/<slug:slug>/export/", public.export, name="public-export"),
    path("lists/mine/", own.index, name="mine"),
    path("lists/mine/<slug:slug>/", own.detail, name="own"),
    path("lists/mine/<slug:slug>/details/", own.details, name="details"),
    path("lists/mine/<slug:slug>/delete/", own.delete, name="delete"),
    path("lists/mine/<slug:slug>/import/", own.import_rows, name="import"),
    path("lists/mine/<slug:slug>/export/", own.export, name="export"),
    path("lists/mine/<slug:slug>/<int:pk>/", own.category, name="category"),
]
