"""Which characters have a player."""

from shadowtable.errors import StaleError
from shadowtable.store import campaigns
from shadowtable.store.changes import announce
from shadowtable.store.models import Campaign, Claim, new_token


def claims(campaign: Campaign) -> dict[str, Claim]:
    """By character."""
    return {claim.character: claim for claim in Claim.objects.filter(campaign=campaign)}


def tokens(campaign: Campaign) -> set[str]:
    return set(Claim.objects.filter(campaign=campaign.id).values_list("token", flat=True))


def claim(campaign: Campaign, character_id: str) -> Claim:
    character = campaigns.load(campaign).world.characters.get(character_id)
    if character is None or not character.playable:
        raise StaleError("That character is no longer in the campaign.")
    taken, is_new = Claim.objects.get_or_create(campaign=campaign, character=character_id)
    if not is_new:
        raise StaleError(
            f"Someone is playing {character.name} already. The GM can free the seat, or show you its link."
        )
    announce(campaign.id)
    return taken


def free(campaign: Campaign, character_id: str) -> None:
    """The seat's personal link stops working."""
    Claim.objects.filter(campaign=campaign, character=character_id).delete()
    announce(campaign.id)


def revoke_join_link(campaign: Campaign) -> None:
    """Those who have a seat keep it."""
    Campaign.objects.filter(id=campaign.id).update(join_token=new_token())
    announce(campaign.id)


def revoke_gm_api_token(campaign: Campaign) -> None:
    Campaign.objects.filter(id=campaign.id).update(gm_api_token=new_token())
    announce(campaign.id)
