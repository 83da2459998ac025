"""What care costs, and what breaks a stage of healing off."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr2.health import rules
from shadowtable.rulesets.sr2.health.rules import Monitor, Setback
from shadowtable.rulesets.sr2.health.tables import Care, Wound
from shadowtable.rulesets.sr2.settings import BOXES, Settings
from shadowtable.rulesets.sr2.state import Character, Mending, Scene
from shadowtable.rulesets.sr2.tables import Level

UNTENDED = Mending()


def wound_row(settings: Settings, boxes: int) -> Wound:
    return settings.wounds[list(Level)[max(1, rules.level_of(boxes)) - 1].name.lower()]


def a_day(settings: Settings, who: Character, care: Care) -> int:
    if not care.hospital:
        return care.price + wound_row(settings, who.monitor.physical).fee * care.doctor
    insured = max((settings.row(pick).hospital_percent for pick in who.build.picked("gear")), default=0)
    return care.price * (100 - insured) // 100


def goes_by_the_wound(care: Care) -> bool:
    return care.doctor and not care.hospital


def tariff(settings: Settings, who: Character, care: Care) -> str:
    """What a day costs at each level that their wound has yet to heal through, where that differs."""
    wounds = [
        wound_row(settings, rules.boxes(level)) for level in range(rules.level_of(who.monitor.physical), 0, -1)
    ]
    if len(wounds) < 2 or not goes_by_the_wound(care):
        return ""
    rates = listed(f"{ledger.yen(care.price + each.fee)} while {each.name}" for each in wounds)
    return f"The doctor's fee falls as the wound heals. A day costs {rates}."


def settle(scene: Scene, who: Character, after: int = 0) -> None:
    """End the stage under way, and bill every day that it has started. Nobody is turned away for debt."""
    settings, who = scene.now.settings, scene.current(who)
    if not (mending := who.mending):
        return
    care, days = settings.care[mending.care], max(0, -(-mending.unbilled // DAY))
    scene.edit(who).mending = replace(mending, left=0, unbilled=mending.unbilled - days * DAY)
    if who.playable and (bill := days * (rate := a_day(settings, who, care))):
        stay = f"{care.name}, {counted(days, 'day')}"
        if goes_by_the_wound(care):
            stay += f" at {ledger.yen(rate)} for a {wound_row(settings, who.monitor.physical).name} wound"
        ledger.book(scene, who, stay, nuyen=-bill, after=after)
        scene.say(f"{who.name} is billed {ledger.yen(bill)}: {stay}.", who)


def break_off(scene: Scene, who: Character) -> None:
    if (mending := scene.current(who).mending) and mending.left:
        scene.say(f"{who.name} has not rested, and this stage of healing starts again.", who)
        settle(scene, who)


def after_a_fight(scene: Scene) -> None:
    for who, _turn in scene.now.fighters():
        break_off(scene, who)


def mending_at(who: Character, monitor: Monitor, *, worse: bool) -> Mending | None:
    """What is to be healed once the Physical track has changed. New damage makes a new set of injuries."""
    mending = who.mending or UNTENDED
    if worse:
        mending = replace(
            mending,
            asked=False,
            needs_doctor=mending.setback is Setback.ORGAN or None,
            shock=mending.shock or monitor.physical >= BOXES > who.monitor.physical,
        )
    return mending if monitor.physical or mending.shock else None
