"""What importing a table into a list would do."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from content.categories.importing.lines import Line, Table
from content.categories.likeness import fingerprint
from content.categories.models import CategoryList


@dataclass
class Plan:
    new: list[Line]
    duplicate: list[Line]
    faulty: list[Line]  # One is enough to stop the import.
    ignored_columns: list[str]


def plan_import(table: Table, category_list: CategoryList | None) -> Plan:
    """Sort the lines, for an existing list or for one that is yet to be made."""
    columns = ("fingerprint", "kind", "audience", "tags", "retired", "hidden")
    rows = category_list.categories.values_list(*columns) if category_list else ()
    held = {row[0]: row[1:] for row in rows}
    plan = Plan([], [], list(table.faulty), table.ignored_columns)
    first: dict[int, Line] = {}
    for line in table.sound:
        category = line.category
        words = fingerprint(category.subject, category.low, category.high)
        earlier = first.setdefault(words, line)
        if (earlier.category.kind, earlier.category.audience) != (category.kind, category.audience):
            line.note = _("This repeats row %(row)d with another kind or audience. Keep one.") % {
                "row": earlier.number
            }
            plan.faulty.append(line)
            continue
        if earlier is not line:
            line.note = _("Repeats row %(row)d.") % {"row": earlier.number}
        elif words in held:
            *labels, retired, hidden = held[words]
            if retired or hidden:
                line.note = _("A moderator has withdrawn this one from the list.")
            elif labels != [category.kind, category.audience, category.tags]:
                line.note = _(
                    "Already in the list, with another kind, audience or tags, which stay."
                )
            else:
                line.note = _("Already in the list.")
        (plan.duplicate if line.note else plan.new).append(line)
    plan.faulty.sort(key=lambda line: line.number)
    return plan
