from allauth.account import views as allauth
from django.urls import include, path, re_path

from cooprules.accounts import entrance, views

pages = [
    path("", views.home, name="account_home"),
    path("signup/", entrance.SignUp.as_view(), name="account_signup"),
    path("login/", entrance.SignIn.as_view(), name="account_login"),
    path("logout/", entrance.SignOut.as_view(), name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("email/", views.email, name="account_email"),
    path("email/confirm/", views.confirm_email, name="account_confirm_email"),
    path("export.json", views.export, name="account_export"),
    path("delete/", views.delete, name="account_delete"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", entrance.AskForReset.as_view(), name="account_reset_password"),
    path("password/reset/done/", entrance.ResetSent.as_view(), name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        entrance.Reset.as_view(success_url="/accounts/"),
        name="account_reset_password_from_key",
    ),
]
urlpatterns = [path("accounts/", include(pages))]
