from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class HistoryConfig(AppConfig):
    name = "games.history"
    verbose_name = _("History")

    def ready(self) -> None:
        from games.history import exports, receivers  # noqa: F401
