from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "cooprules.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from cooprules.accounts import receivers  # noqa: F401
