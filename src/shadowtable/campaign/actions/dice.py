"""A roll typed in dice notation."""

from shadowtable.dice.notation import parse
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.engine.system.system import TableScene

action = Actions()


@action("roll", "Roll", by=By.ANYONE)
def roll(scene: TableScene) -> None:
    typed = parse(scene.ask.text("text", "The roll", required=True))
    tags = frozenset({TEST} if typed.bare else ())
    if typed.bare:
        typed = scene.ruleset.dice.plain_test(len(typed.roll.sides), typed.comment)
    secret = scene.seat.gm and scene.ask.switch("secret", "In secret")
    who = scene.actor if scene.actor_id else None
    if who is None and scene.seat.character:
        who = scene.character(scene.seat.character)
    title = f"{who.name if who else 'The GM'} rolls{f': {typed.comment}' if typed.comment else ''}"
    scene.declare(title, about=[who], audience=GM_ONLY if secret else EVERYONE)
    scene.roll(Roller(who, "Roll" if who and who.npc else typed.reading, tags=tags), typed.roll)
