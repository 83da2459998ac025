"""Queries in plain SQL, for what every command asks. The ORM takes longer to write one than it takes to run."""

from typing import Any

from django.db import connection


def rows(query: str, *values: str | int) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())
