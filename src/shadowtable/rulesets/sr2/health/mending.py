"""Physical wounds healing, a level at a time, as time passes."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import DAY, HOUR, duration
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.core import rolling, situations
from shadowtable.rulesets.sr2.health import bills, injury, lasting, rules
from shadowtable.rulesets.sr2.health.hindrances import is_dying
from shadowtable.rulesets.sr2.health.tables import Care, Wound
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, Mending, Scene

MAGICAL_CARE = -2


def heals(who: Character) -> bool:
    """Whatever someone else has brought along, such as a drone, does not."""
    return bool(who.monitor.physical or who.mending) and not (who.dead or who.owner or who.build.vehicle)


def mend(scene: Scene, passed: TimePassed) -> None:
    scene.each(filter(heals, scene.everyone()), lambda who: _mend(scene, who, passed))


def stage_target(settings: Settings, who: Character, mending: Mending) -> Explained:
    wound, care = bills.wound_row(settings, who.monitor.physical), settings.care[mending.care]
    parts = [
        Part(f"{wound.name} wound", wound.target),
        Part("Lifestyle", _steps_short(settings, who, wound, care)),
    ]
    if care.doctor:
        parts += [
            Part(care.name, care.target),
            Part("Magical care", MAGICAL_CARE * mending.magical),
            situations.part(settings, "magician-patient", who.build.magic is Magic.MAGICIAN),
            *(
                Part(
                    f"Natural {name.capitalize()}",
                    -rules.sturdiness(stats.for_healing(settings, who.build, name)),
                )
                for name in ("body", "willpower")
            ),
        ]
    return Explained("Target number", tuple(part for part in parts if part.amount))


def care_options(settings: Settings, who: Character) -> dict[str, str]:
    def quote(care: Care) -> str:
        price, falls = bills.a_day(settings, who, care), bool(bills.tariff(settings, who, care))
        return f", {ledger.yen(price)} a day{', less as it heals' * falls}" if price else ""

    return {key: care.name + quote(care) for key, care in settings.care.items()}


def lacks_a_doctor(settings: Settings, who: Character) -> bool:
    mending = who.mending or Mending()
    needs = mending.needs_doctor or not bills.wound_row(settings, who.monitor.physical).self_recovery
    return needs and not settings.care[mending.care].doctor


def _mend(scene: Scene, patient: Character, passed: TimePassed) -> None:
    """Each step leaves the patient as they then are, for the next to go on from."""
    settings, spent = scene.now.settings, 0
    while spent < passed.length and heals(who := scene.current(patient)) and not is_dying(who):
        mending, wound = who.mending or Mending(), bills.wound_row(settings, who.monitor.physical)
        care = settings.care[mending.care]
        if not (passed.activity == "rest" or care.hospital or stats.is_out(who)):
            return
        if mending.shock and (care.doctor or wound.self_recovery):
            lasting.count_the_cost(scene, who, mending)
        elif mending.needs_doctor is None and wound.self_recovery and not care.doctor:
            _try_alone(scene, who, mending, wound)
        elif lacks_a_doctor(settings, who):
            if mending.asked or not who.playable or passed.length < DAY:
                return
            _send_for_a_doctor(scene, who, mending)
        elif not mending.left:
            _begin_stage(scene, who, mending, wound)
        else:
            length = min(mending.left, passed.length - spent)
            spent += length
            scene.edit(who).mending = replace(
                mending, left=mending.left - length, unbilled=mending.unbilled + length
            )
            if length == mending.left:
                _end_stage(scene, who, spent)


def _try_alone(scene: Scene, who: Character, mending: Mending, wound: Wound) -> None:
    target = Explained("Target number", (Part(f"{wound.name} wound", wound.self_recovery),))
    needs = not _natural_body(scene, who, "Healing without a doctor", target)
    scene.edit(who).mending = replace(mending, needs_doctor=needs)
    if needs:
        _tell(scene, who, "will not heal without a doctor", "Needs a doctor", Tone.PHYSICAL)


def _send_for_a_doctor(scene: Scene, who: Character, mending: Mending) -> None:
    settings = scene.now.settings
    usual = "hospital" if who.nuyen >= bills.a_day(settings, who, settings.care["hospital"]) else "none"
    care = scene.choose(who, f"{who.name} needs a doctor to heal", care_options(settings, who), usual)
    scene.edit(who).mending = replace(mending, care=care, asked=True, unbilled=0)


def _begin_stage(scene: Scene, who: Character, mending: Mending, wound: Wound) -> None:
    target = stage_target(scene.now.settings, who, mending)
    successes = _natural_body(scene, who, f"Healing a {wound.name} wound", target)
    length = HOUR * rules.stage_hours(wound.base_hours, wound.least_hours, successes, mending.setback)
    scene.edit(who).mending = replace(mending, left=length)
    _tell(
        scene,
        who,
        f"needs {duration(length)} for this stage of a {wound.name} wound",
        "On the mend",
        Tone.PLAIN,
    )


def _end_stage(scene: Scene, who: Character, after: int) -> None:
    level = rules.level_of(who.monitor.physical) - 1
    bills.settle(scene, who, after)
    injury.set_monitor(scene, who, replace(who.monitor, physical=rules.boxes(level), overflow=0))
    healed = scene.edit(who)
    healed.wounded_at, healed.earlier = None, ()
    state = f"down to {rules.level_name(level)}" if level else "healed"
    _tell(scene, who, f"is {state}", state[0].upper() + state[1:], Tone.GOOD)


def _natural_body(scene: Scene, who: Character, title: str, target: Explained) -> int:
    body = max(1, stats.for_healing(scene.now.settings, who.build, "body"))
    return rolling.bare(
        scene, who, title, Part("Natural Body", body), target, "healing", unasked=True, secret=who.npc
    )


def _steps_short(settings: Settings, who: Character, wound: Wound, care: Care) -> int:
    """Of the lifestyle that the wound needs. An NPC has whatever it needs."""
    if care.hospital or not who.playable:
        return 0
    lived, needed = (settings.lifestyles[key].price for key in (who.build.lifestyle, wound.lifestyle))
    return wound.hospital + sum(lived < row.price <= needed for row in settings.lifestyles.values())


def _tell(scene: Scene, who: Character, news: str, verdict: str, tone: Tone) -> None:
    scene.say(f"{who.name} {news}.", who, audience=numbers_audience(who), verdict=verdict, tone=tone)
