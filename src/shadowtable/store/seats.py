"""Which characters have a player."""

from shadowtable.errors import StaleError
from shadowtable.store import campaigns
from shadowtable.store.models import Campaign, Claim


def claims(campaign: Campaign) -> dict[str, Claim]:
    """By character."""
    return {claim.character: claim for claim in Claim.objects.filter(campaign=campaign)}


def claim(campaign: Campaign, character_id: str) -> Claim:
    character = campaigns.load(campaign).world.characters.get(character_id)
    if character is None or not character.playable:
        raise StaleError("That character is no longer in the campaign.")
    taken, is_new = Claim.objects.get_or_create(campaign=campaign, character=character_id)
    if not is_new:
        raise StaleError(
            f"Someone is playing {character.name} already. The GM can free the seat, or show you its link."
        )
    return taken


def free(campaign: Campaign, character_id: str) -> None:
    """The seat's personal link stops working."""
    Claim.objects.filter(campaign=campaign, character=character_id).delete()
