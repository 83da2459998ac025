"""The link for a campaign's TV. No backup holds it, so none can bring a revoked one back."""

from shadowtable.store.changes import announce
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign, Screen
from shadowtable.store.queries import rows


def token(campaign: Campaign) -> str:
    with writing():
        return Screen.objects.get_or_create(campaign=campaign)[0].token


def revoke(campaign: Campaign) -> None:
    with writing():
        Screen.objects.filter(campaign=campaign).delete()
        announce(campaign.id)


def opened_by(token: str) -> tuple[str, str] | None:
    """The id of its campaign, and that one's join token."""
    query = "SELECT id, join_token FROM store_screen JOIN store_campaign ON id = campaign_id WHERE token = %s"
    return next(iter(rows(query, token)), None)
