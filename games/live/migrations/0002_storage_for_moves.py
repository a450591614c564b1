"""How each database lays out the two tables that every move writes. Models cannot say it."""

from typing import Any

from django.db import migrations

STATEMENTS = {
    # Each receipt is kept once, not in the table and again in its key's index.
    "sqlite": [
        """
        CREATE TABLE live_receipt_new (
            member varchar(12) NOT NULL,
            command varchar(64) NOT NULL,
            deal integer NOT NULL,
            room_id bigint NOT NULL,
            PRIMARY KEY (room_id, member, command)
        ) WITHOUT ROWID
        """,
        """
        INSERT INTO live_receipt_new SELECT member, command, deal, room_id FROM live_receipt
        ORDER BY room_id, member, command
        """,
        "DROP TABLE live_receipt",
        "ALTER TABLE live_receipt_new RENAME TO live_receipt",
    ],
    # A room's next state fits on its page, uncompressed, so a move touches no index and leaves
    # nothing for a vacuum.
    "postgresql": ["ALTER TABLE live_room SET (fillfactor = 45, toast_tuple_target = 4000)"],
}


def lay_out(apps: Any, schema_editor: Any) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("live", "0001_initial")]
    operations = [migrations.RunPython(lay_out, migrations.RunPython.noop)]
