from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SavedConfig(AppConfig):
    name = "content.saved"
    verbose_name = _("Saved items")

    def ready(self) -> None:
        from content.saved.shelf import rows_to_export
        from cooprules.accounts import exports

        exports.register("saved", rows_to_export)
