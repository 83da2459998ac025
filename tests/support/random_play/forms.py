"""Filling a form in at random, until it says that it can be sent."""

from shadowtable.campaign.commands import Act
from shadowtable.campaign.preview import preview
from shadowtable.engine.actions.forms import Control

ROUNDS = 5
ROLLS = ("3d6", "8", "2x 1d20+3 # Luck", "4d6kh3")
NAMES = ("Wren", "Öz <b>&amp;", "Moth, Jr.", 'The "Saint"', "Kite 2")


def complaint(shown):
    """Why the form says that it cannot be sent."""
    faults = (each.error or (each.required and not each.value and each.label) for each in shown.form.fields)
    return shown.problem or next(filter(None, (*shown.form.wants, *faults)), "")


def filled_in(state, seat, button, rng, *, kept=(), daring=0.3):
    """The command as its page would send it, and the form as it then stands. Fields in `kept` stay as given."""
    values = dict(button.values)

    def look():
        return preview(state, seat, Act(action=button.action, actor=button.actor, values=values))

    shown = look()
    for attempt in range(ROUNDS):
        stuck = complaint(shown)
        if attempt and not stuck:
            break
        fields = [
            each for each in shown.form.fields if each.kind is not Control.FIXED and each.name not in kept
        ]
        share = 0.5 if stuck else daring
        chosen = [each for each in fields if rng.random() < share * min(1, 4 / len(fields))]
        blank = [each for each in fields if each.required and not each.value]
        if not (chosen or blank or (stuck and fields)):
            break
        wrong = {each.name for each in fields if each.error}
        values = {name: value for name, value in values.items() if name not in wrong}
        values |= {each.name: _answer(each, rng, daring) for each in (*chosen, *blank) if not each.error}
        shown = look()
    values = {**values, **shown.form.values, **shown.form.pins}
    throw = rng.choice(["keep", "keep", "keep", "roll", "hand"])
    return Act(action=button.action, actor=button.actor, values=values, throw=throw), shown


def _answer(field, rng, daring):
    match field.kind:
        case Control.ONE:
            return rng.choice(list(field.options))
        case Control.MANY:
            return ",".join(rng.sample(list(field.options), min(len(field.options), rng.choice([1, 1, 2, 3]))))
        case Control.SWITCH:
            return "" if field.value else "on"
        case Control.NUMBER:
            if rng.random() < daring / 6:
                return str(rng.choice([field.span[0], field.span[-1]]))
            return str(rng.choice([each for each in range(-1, 7) if each in field.span] or field.span[:3]))
    if field.name == "text":
        return rng.choice(ROLLS)
    return field.value or f"{rng.choice(NAMES)}{rng.randrange(100)}"
