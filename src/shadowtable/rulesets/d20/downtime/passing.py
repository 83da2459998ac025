"""What happens as time passes: death saves, days of rest, and rent."""

from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.downtime import rent, rests
from shadowtable.rulesets.d20.health import dying, healing
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, Scene, Sleep, Spent, World
from shadowtable.rulesets.d20.tables import Until
from shadowtable.rulesets.d20.vocabulary import REELING

USUAL_PAY = 2000
RESTING = "resting"
ACTIVITIES = {RESTING: "Resting: a long rest each day, and Hit Dice spent", rests.ACTIVE: "Without rest"}


def next_moment(world: World) -> int | None:
    """The dying save round by round."""
    return world.clock + ROUND if any(map(dying.is_dying, world.characters.values())) else None


def elapse(scene: Scene, time: TimePassed) -> None:
    """It goes night by night while someone has anything to gain by it, and then in one piece."""
    length, activity = time.length, time.activity
    living, passed = [each for each in scene.everyone() if not each.dead], 0
    while passed < length:
        convalescents = _convalescents(scene.now, activity)
        step = min([length - passed, *map(_until_rested, convalescents)])
        for who in living:
            _wind_down(scene, scene.current(who), step)
        rent.pay(scene, map(scene.current, living), passed, step)
        later = {who.id: _later(scene.current(who), step, activity) for who in living}
        scene.edit_world().characters = {**scene.now.characters, **later}
        scene.each((who for who in convalescents if _until_rested(who) == step), lambda who: _wake(scene, who))
        passed += step
    if length >= ROUND:
        scene.each(
            filter(dying.is_dying, living), lambda who: dying.save_against_death(scene, who, unasked=True)
        )


def _wind_down(scene: Scene, who: Character, length: int) -> None:
    """What belongs to a fight does not outlast it for long."""
    rows = scene.now.settings.every_condition
    for effect in who.effects:
        passes = effect.key == REELING and not stats.of(scene.now, who).is_vehicle
        if passes or (effect.key in rows and rows[effect.key].until is not Until.LIFTED):
            scene.lift(who, effect.key)
            if not effect.secret:
                scene.say(f"{who.name}: {effect.name} ends.", who, audience=numbers_audience(who))
    if who.cover and who.covered_for + length >= HOUR:
        scene.edit(who).cover = ""
        scene.say(f"{who.name} leaves cover.", who)


def _rests(who: Character, activity: str) -> bool:
    return activity == RESTING and who.build.kind.living and not stats.is_out(who)


def _until_rested(who: Character) -> int:
    return max(1, rests.LONG_REST - who.sleep.so_far, who.sleep.long_rest_in)


def _convalescents(world: World, activity: str) -> list[Character]:
    """Those who are resting, and whom a long rest would change."""
    everyone = sorted(world.characters.values(), key=lambda each: each.arrived)
    casters = {effect.source for who in everyone for effect in who.effects if effect.kept_up}

    def gains(who: Character) -> object:
        drained = who.exhaustion or who.hit_dice_spent or who.temporary_hp or who.spent != Spent()
        return drained or who.id in casters or (who.damage and healing.can_mend(world, who))

    return [who for who in everyone if gains(who) and _rests(who, activity)]


def _later(who: Character, length: int, activity: str) -> Character:
    sleep, resting = who.sleep, _rests(who, activity)
    relief_in, since_the_first = max(0, sleep.short_relief_in - length), length - _until_rested(who)
    if resting and since_the_first >= 0:
        sleep = Sleep(DAY - since_the_first % DAY, relief_in, since_the_first % DAY)
    else:
        sleep = Sleep(max(0, sleep.long_rest_in - length), relief_in, sleep.so_far + length if resting else 0)
    return replace(
        who,
        sleep=sleep,
        covered_for=who.covered_for + length if who.cover else 0,
        rent_in=rent.due_in(who, length),
    )


def _wake(scene: Scene, who: Character) -> None:
    if gains := rests.long_rest(scene, who):
        scene.say(f"{who.name} {listed(gains)}.", who, audience=numbers_audience(who))
    for sides, count in stats.hit_dice_left(scene.now, scene.current(who)).items():
        healing.heal_with_hit_dice(scene, who, sides, count, unasked=True)


def interrupt(scene: Scene, who: Character) -> None:
    """A fight breaks a rest, and starts the hour for which cover is kept afresh."""
    if who.sleep.just_rested or who.sleep.so_far or who.covered_for:
        fighter = scene.edit(who)
        fighter.covered_for, fighter.sleep = 0, replace(who.sleep, just_rested=False, so_far=0)


def new_night(scene: Scene) -> None:
    for who in scene.everyone():
        if who.used_tonight:
            scene.edit(who).used_tonight = ()
    scene.say(
        "Once-a-night talents are ready. Karma comes back with a new level, and the rest with a long rest."
    )
