from django.contrib.sitemaps.views import sitemap
from django.urls import path

from content.guides import crawlers, pages, views

app_name = "guides"
urlpatterns = [
    path("", views.home, name="home"),
    path("games/<slug:slug>/", views.read, {"page": pages.guide_page}, name="guide"),
    path("games/<slug:slug>/twists/", views.read, {"page": pages.twists_page}, name="twists"),
    path("games/<slug:slug>/rules/", views.rules, name="rules"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": crawlers.PublicPages}}, name="sitemap"),
    path("robots.txt", crawlers.robots),
]
