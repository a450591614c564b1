"""SQLite kept each receipt twice, in the table and in its key's index. Django cannot ask for once."""

from django.db import migrations

REBUILD = [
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
]


def rebuild(apps, schema_editor):
    if schema_editor.connection.vendor == "sqlite":
        for statement in REBUILD:
            schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("live", "0001_initial")]
    operations = [migrations.RunPython(rebuild, migrations.RunPython.noop)]
