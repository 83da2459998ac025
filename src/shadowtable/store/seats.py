"""Which characters have a player."""

from collections.abc import Mapping

from django.db.models import Q

from shadowtable.errors import StaleError
from shadowtable.store import campaigns, revoked
from shadowtable.store.changes import announce
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign, Claim, new_token
from shadowtable.store.queries import rows


def claims(campaign: Campaign) -> dict[str, Claim]:
    """By character."""
    return {claim.character: claim for claim in Claim.objects.filter(campaign=campaign)}


def tokens(campaign_id: str) -> dict[str, str]:
    """Each with the character whose seat it opens."""
    return dict(rows('SELECT token, "character" FROM store_claim WHERE campaign_id = %s', campaign_id))


def claim(campaign: Campaign, character_id: str, token: str) -> Claim:
    """Whoever comes again with the same token gets the seat that it has, and no second one."""
    character = campaigns.load(campaign).world.characters.get(character_id)
    if character is None or not character.playable:
        raise StaleError("That character is no longer in the campaign.")
    with writing():
        if revoked.among({token}):
            raise StaleError("The GM has freed the seat that this page took. Pick again.")
        wanted = Claim(campaign=campaign, character=character_id, token=token)
        Claim.objects.bulk_create([wanted], ignore_conflicts=True)
        taken = Claim.objects.filter(campaign=campaign, token=token).first()
        if taken is None:
            raise StaleError(
                f"Someone is playing {character.name} already. The GM can free the seat, or show you its link."
            )
        announce(campaign.id)
    return taken


def name_player(token: str, name: str) -> None:
    with writing():
        Claim.objects.filter(token=token).update(player=name)


def remote_players() -> dict[str, dict[str, str]]:
    """The names of those who were let in at the door, by campaign and character."""
    names: dict[str, dict[str, str]] = {}
    remote = Claim.objects.exclude(player="").order_by("player")
    for campaign_id, character, player in remote.values_list("campaign", "character", "player"):
        names.setdefault(campaign_id, {})[character] = player
    return names


def free(campaign: Campaign, character_id: str) -> None:
    """The seat's personal link stops working."""
    with writing():
        for taken in Claim.objects.filter(campaign=campaign, character=character_id):
            revoked.add(campaign, taken.token)
            taken.delete()
        announce(campaign.id)


def revoke_join_link(campaign: Campaign) -> None:
    """Those who have a seat keep it."""
    with writing():
        revoked.add(campaign, _replace_join_token(campaign, new_token()))
        announce(campaign.id)


def revoke_gm_api_token(campaign: Campaign) -> None:
    """No backup holds it, so none can bring it back."""
    with writing():
        Campaign.objects.filter(id=campaign.id).update(gm_api_token=new_token())
        announce(campaign.id)


def move_players(source: Campaign, target: Campaign) -> None:
    """To a copy at which nobody sits. Their links and the join link go along, so no phone needs a new one."""
    with writing():
        if source.family != target.family or tokens(target.id):
            raise StaleError(f"Players can move only to a copy of {source.name} at which nobody has a seat.")
        Claim.objects.filter(campaign=source).update(campaign=target)
        known = _replace_join_token(source, new_token())
        _replace_join_token(source, _replace_join_token(target, known))
        announce(source.id)
        announce(target.id)


def reinstate(campaign: Campaign, join_token: str, seats: Mapping[str, str]) -> None:
    """A backup's links take the place of the campaign's own, but for those that have been revoked."""
    dead = revoked.among({join_token, *seats.values()})
    with writing():
        if join_token not in dead:
            Campaign.everything.filter(join_token=join_token).update(join_token=new_token())
            _replace_join_token(campaign, join_token)
        Claim.objects.filter(Q(campaign=campaign) | Q(token__in=seats.values())).delete()
        for character, token in seats.items():
            if token not in dead:
                Claim.objects.create(campaign=campaign, character=character, token=token)


def _replace_join_token(campaign: Campaign, token: str) -> str:
    old = Campaign.everything.select_for_update().get(id=campaign.id).join_token
    Campaign.everything.filter(id=campaign.id).update(join_token=token)
    return old
