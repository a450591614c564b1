from django.apps import AppConfig

from cooprules import logs


class SiteConfig(AppConfig):
    name = "cooprules"

    def ready(self) -> None:
        logs.hide_secrets_from_daphne()
