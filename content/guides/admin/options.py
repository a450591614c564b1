"""A twist's options as form fields, made from each game's option schema."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import inspect

from content.guides import registry
from content.guides.admin.conflicts import TextForm

UNSET = ("", _("Leave as it is"))


def field_name(game: str, option: str) -> str:
    return f"option_{game}_{option}"


def option_fields(game: str) -> dict[str, forms.Field]:
    """By option name. Each may be left empty: a twist holds only the options that it sets."""
    struct = inspect.type_info(registry.schemas[game].options)
    assert isinstance(struct, inspect.StructType)
    return {option.encode_name: form_field(option) for option in struct.fields}


def form_field(option: inspect.Field) -> forms.Field:
    kind = option.type
    about: dict[str, Any] = {}
    if isinstance(kind, inspect.Metadata):
        about = kind.extra_json_schema or {}
        kind = kind.type
    common: dict[str, Any] = {
        "label": _(about.get("title", option.name)),
        "help_text": _(about.get("description", "")),
        "required": False,
    }
    match kind:
        case inspect.IntType():
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le, **common)
        case inspect.BoolType():
            return choice_field({True: _("Yes"), False: _("No")}, common)
        case inspect.LiteralType():
            return choice_field({value: str(value).capitalize() for value in kind.values}, common)
    raise TypeError(f"The option {option.name} is not a bool, an int or a Literal.")


def choice_field(labels: dict[Any, Any], common: dict[str, Any]) -> forms.Field:
    values = {str(value): value for value in labels}
    return forms.TypedChoiceField(
        choices=[UNSET, *labels.items()],
        coerce=lambda value: values.get(str(value)),
        empty_value=None,
        **common,
    )


class TwistForm(TextForm):
    """Use it through `twist_form`, which adds the fields of every game."""

    option_names: dict[str, tuple[str, str]] = {}  # Field name -> game and option.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for option, value in self.instance.options.items():
            self.initial[field_name(self.instance.guide.slug, option)] = value

    def clean(self) -> None:
        super().clean()
        guide = self.cleaned_data.get("guide")
        self.instance.options = {}
        for name, (game, option) in self.option_names.items():
            value = self.cleaned_data.get(name)
            if guide is None or value is None:
                continue
            if game == guide.slug:
                self.instance.options[option] = value
            else:
                self.add_error(name, _("This option belongs to another game. Leave it empty."))


def twist_form() -> type[TwistForm]:
    fields, names = {}, {}
    for game in registry.schemas:
        for option, field in option_fields(game).items():
            fields[field_name(game, option)] = field
            names[field_name(game, option)] = (game, option)
    return type("TwistForm", (TwistForm,), {**fields, "option_names": names})
