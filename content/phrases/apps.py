from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PhrasesConfig(AppConfig):
    name = "content.phrases"
    verbose_name = _("Phrases")

    def ready(self) -> None:
        from content.phrases import receivers  # noqa: F401
