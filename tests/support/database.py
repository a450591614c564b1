"""Putting the test database back as the migrations left it, under the feet of a running server."""

from contextlib import suppress

from django.core.management.color import no_style
from django.db import OperationalError, connection, transaction


class StartingRows:
    """Copying these back is far quicker than Django's flush, which loads starter content anew.

    They keep their ids, which a server may have cached. Later rows never get an id used before.
    The cache table is emptied too, so no test meets another's rate limits.
    """

    def __init__(self):
        self.tables = {}
        with connection.cursor() as cursor:
            for table in set(connection.introspection.table_names()) - {"django_migrations"}:
                cursor.execute(f'SELECT * FROM "{table}"')
                self.tables[table] = cursor.fetchall()

    def restore(self):
        for _ in range(5):  # On PostgreSQL, it can deadlock with the server's background queries.
            with suppress(OperationalError):
                return self.replace_all()
        return self.replace_all()

    def replace_all(self):
        with transaction.atomic(), connection.cursor() as cursor:
            for statement in connection.ops.sql_flush(no_style(), list(self.tables)):
                cursor.execute(statement)
            for table, rows in self.tables.items():
                if rows:
                    places = ", ".join(["%s"] * len(rows[0]))
                    cursor.executemany(f'INSERT INTO "{table}" VALUES ({places})', rows)
