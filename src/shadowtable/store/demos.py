"""Demos: a system's sample party, with the run that is shipped."""

from collections.abc import Mapping

from shadowtable.campaign.founding import demo_campaign
from shadowtable.files.shipped.reading import RUN, with_the_run
from shadowtable.store import campaigns, models, notes, pictures
from shadowtable.store.models import Campaign


def found(name: str, system: str, choices: Mapping[str, str] | None = None, key: str | None = None) -> Campaign:
    """Its edition stays 0, by which a demo that nobody has touched is known."""
    shipped = with_the_run(demo_campaign(system, choices))

    def furnish(campaign: Campaign) -> None:
        placed = (each.but(place=at) for at, each in enumerate(shipped.notes, 1))
        models.Note.objects.bulk_create(notes.row(campaign, each) for each in placed)
        drawn = shipped.pictures.items()
        models.Picture.objects.bulk_create(
            pictures.row(campaign, at, RUN, each.name, each) for at, each in drawn
        )

    return campaigns.found(name, shipped.state, key, furnish)
