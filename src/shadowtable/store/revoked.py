"""Links that stay dead. They are listed beside the backups too, for the day when the database is lost."""

import logging
from collections.abc import Set
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction

from shadowtable.store.folder import REVOKED
from shadowtable.store.models import Campaign, Revoked


def add(campaign: Campaign, token: str) -> None:
    Revoked.objects.get_or_create(token=token, defaults={"campaign": campaign.id})
    transaction.on_commit(partial(_note, token))


def among(tokens: Set[str]) -> set[str]:
    noted = _file().read_text("ascii", "replace").split() if _file().is_file() else []
    return {*Revoked.objects.filter(token__in=tokens).values_list("token", flat=True), *(tokens & set(noted))}


def _note(token: str) -> None:
    try:
        _file().parent.mkdir(parents=True, exist_ok=True)
        with _file().open("a", encoding="utf-8") as file:
            file.write(f"\n{token}")
    except OSError as error:
        logging.error("A revoked link is noted in the database alone: %s", error)


def _file() -> Path:
    return Path(settings.DATA_FOLDER, REVOKED)
