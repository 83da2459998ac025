"""Paying for a lifestyle, and losing it."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2.state import Character, Scene


def pay(scene: Scene, who: Character) -> bool:
    """Whether the month is paid for."""
    row = scene.world.settings.lifestyles[who.build.lifestyle]
    due = 0 if row.key == who.home else row.price
    if due > max(0, who.nuyen):
        _miss(scene, who)
        return False
    ledger.book(scene, who, f"{row.name} lifestyle", nuyen=-due)
    scene.edit(who).months_missed = 0
    if due:
        scene.say(f"{who.name} pays {ledger.yen(due)} for a {row.name} lifestyle.", who)
    return True


def _miss(scene: Scene, who: Character) -> None:
    rows, missed = scene.world.settings.lifestyles, who.months_missed + 1
    lived = rows[who.build.lifestyle]
    roller = Roller(who, f"{counted(missed, 'month')} behind with the rent", unasked=True, topic="upkeep")
    cheaper = [row for row in rows.values() if row.price < lived.price]
    if not cheaper or scene.roll(roller, total(1)) > missed:
        scene.edit(who).months_missed = missed
        news = f"{who.name} cannot pay for a {lived.name} lifestyle, and keeps it for now."
        scene.say(news, who, verdict="Rent unpaid", tone=Tone.EFFECT)
        return
    lower, tenant = max(cheaper, key=lambda row: row.price), scene.edit(who)
    tenant.build, tenant.months_missed = replace(who.build, lifestyle=lower.key), 0
    news = f"{who.name} cannot afford {lived.name}, and is down to {lower.name}."
    scene.say(news, who, verdict=f"Down to {lower.name}", tone=Tone.EFFECT)
