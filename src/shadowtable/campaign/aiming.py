"""What someone could aim at a point of the map."""

from contextlib import suppress

from shadowtable.campaign.forecasts import lay_out
from shadowtable.campaign.state import State
from shadowtable.campaign.views import View
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button
from shadowtable.errors import InputError
from shadowtable.geometry.shapes import Point


class _WithoutOdds(Form):
    def forecast(self, make: object, about: object) -> None:
        """A hundred forms are looked through."""


def aimed_at(state: State, view: View, point: Point) -> list[Button]:
    """Of the buttons of whoever the seat acts for, those whose form asks for a point."""
    if view.actor is None:
        return []
    world, actor, at = (
        state.known_to(view.seat).measurable,
        view.actor.id,
        {"x": str(point.x), "y": str(point.y)},
    )
    items = (each for section in view.sheet(actor) for each in section.items)
    on_the_sheet = (replace(each.button, label=each.label) for each in items if each.button)
    found: dict[object, Button] = {}
    for button in (
        *view.moves,
        *on_the_sheet,
        *(each for group in view.menu(actor).values() for each in group),
    ):
        form = _WithoutOdds(view.seat, {**button.values, **at}, showing=True)
        with suppress(InputError):
            lay_out(form, state.system, world, button.action, button.actor)
        if at.keys() <= form.values.keys():
            aimed = replace(button, values={**button.values, **at}, at_once=False)
            found.setdefault((button.action, *form.values.items()), aimed)
    return list({each.label: each for each in reversed(found.values())}.values())[::-1]
