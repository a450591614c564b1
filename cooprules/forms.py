from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Draws every form in the site's own look."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
