from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CategoriesConfig(AppConfig):
    name = "content.categories"
    verbose_name = _("Categories and lists")

    def ready(self) -> None:
        from content.categories import receivers  # noqa: F401
        from content.categories.loading import load_starter_lists

        post_migrate.connect(load_starter_lists, sender=self)
