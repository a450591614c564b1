from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GuidesConfig(AppConfig):
    name = "content.guides"
    verbose_name = _("Guides and twists")

    def ready(self) -> None:
        from content.guides.starter.load import after_migrate

        post_migrate.connect(after_migrate, sender=self)
