"""Changes to a character in play: new levels, contacts and lifestyle."""

from dataclasses import replace

from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import MAX_NAME, Forecast, Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import listed
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Contact
from shadowtable.rulesets.d20.building import builder, prerequisites, review, rules, shelves
from shadowtable.rulesets.d20.building.sheet import possession
from shadowtable.rulesets.d20.core.rules import fixed_hp
from shadowtable.rulesets.d20.downtime import rent
from shadowtable.rulesets.d20.health import glance
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.tables import ARMOR_GROUPS
from shadowtable.rulesets.d20.vocabulary import ABILITIES

ATTITUDES = ("hostile", "unfriendly", "indifferent", "friendly", "loyal")
TIERS = ("low-end", "mid-level", "high-end")
MOST_CONTACTS = 50
_OWN = "own"

action = Actions(Faculty.NONE)


def in_play(_world: World, who: Character) -> bool:
    return who.playable and not who.draft and not who.build.block


def can_advance(world: World, who: Character) -> bool:
    return in_play(world, who) and not world.fighting(who) and who.build.level < rules.HIGHEST


@action("award-level", "Award a level", by=By.TABLE, group="Party", topic="levels")
def award_level(scene: Scene) -> None:
    party = [
        each
        for each in scene.party()
        if in_play(scene.world, each) and each.build.level + each.levels_due < rules.HIGHEST
    ]
    awarded = scene.ask.characters("who", "Who", party, party)
    scene.ask.note("Each player then makes their own choices, under Level up.")
    scene.declare(f"A new level for {listed(each.name for each in awarded)}", about=awarded)
    for who in awarded:
        scene.edit(who).levels_due = who.levels_due + 1


@action("level-up", "Level up", group="Sheet", offered=can_advance, needs=Faculty.LIFE, topic="levels")
def level_up(scene: Scene) -> None:
    ask, world, actor, settings = scene.ask, scene.world, scene.actor, scene.world.settings
    had = actor.build.levels
    classes = builder.names(settings.classes, *had).items()
    open_to_them = {
        key: name
        for key, name in classes
        if key in had or not prerequisites.is_barred(settings, actor.build, key)
    }
    career = settings.classes[ask.one("class", "Class", open_to_them, actor.build.first_class)]
    fixed, die = fixed_hp(career.hit_die), total(1, career.hit_die)
    rolls = (
        ask.one("hp", "Hit points, before Constitution", {"fixed": f"Take {fixed}", "roll": f"Roll {die}"})
        == "roll"
    )
    who = replace(actor, build=replace(actor.build, levels={**had, career.key: had.get(career.key, 0) + 1}))
    if career.key not in had:
        who = _ask_knack(
            ask, world, who, "core", "talents", "One core talent", prerequisites.core_choices(settings, career)
        )
    who = _ask_gains(ask, world, who, career.key)
    roller = Roller(actor, "Hit points", topic="levels")
    if rolls:
        ask.forecast(lambda: Forecast(roller, die, str(die), {}), about=[actor])
    if not (actor.levels_due or scene.seat.gm):
        scene.disallow("The GM has not awarded a level yet.")
    scene.declare(f"{actor.name} reaches level {who.build.level}")
    luck = scene.roll(roller, die) - fixed if rolls else 0
    now = scene.current(actor)
    if now.build.level != actor.build.level:
        scene.say(f"{actor.name} has gained that level already.")
        return
    # What was bought or used up while the die was waited for stays so.
    picks = (
        *(each for each in who.build.picks if each.table not in review.SHOP),
        *(each for each in now.build.picks if each.table in review.SHOP),
    )
    build = replace(who.build, picks=picks, rolled_hp=who.build.rolled_hp + luck)
    draft = scene.edit(actor)
    draft.build, draft.karma_spent, draft.levels_due = build, 0, max(0, now.levels_due - 1)
    after = scene.current(actor)
    hp, karma = stats.of(scene.now, after).max_hp, stats.of(scene.now, after).karma
    scene.say(
        f"{glance.summary(settings, build)}, with {hp} HP and {karma} Karma.",
        verdict=f"Level {build.level}",
        tone=Tone.GOOD,
    )


def _ask_gains(ask: Form, world: World, who: Character, career: str) -> Character:
    settings, level = world.settings, who.build.level
    heroic = who.build.levels[career] if settings.gains_by_class_level else level
    if heroic > 1 and rules.talents(heroic) > rules.talents(heroic - 1):
        who = _ask_knack(ask, world, who, "talent", "talents", "Talent", tuple(settings.talents))
    if rules.feats(level) > rules.feats(level - 1):
        who = _ask_knack(ask, world, who, "feat", "feats", "Feat", tuple(settings.feats))
    if rules.bonus_feats(heroic) > rules.bonus_feats(heroic - 1):
        listed_feats = tuple(sorted(review.bonus_feat_list(settings, who.build)))
        who = _ask_knack(ask, world, who, "bonus_feat", "feats", "Bonus feat", listed_feats)
    if rules.boosts(level) > rules.boosts(level - 1):
        for point in range(1, rules.BOOST_POINTS + 1):
            who = _ask_boost(ask, world, who, point)
    return _ask_spells(ask, world, _ask_open_skills(ask, world, who))


def _ask_spells(ask: Form, world: World, who: Character) -> Character:
    if builder.casts(world, who) and not who.build.tradition:
        who = builder.ask_tradition(ask, world, who)
    for at in range(review.spells_allowed(world.settings, who.build) - len(who.build.picked("spells"))):
        new = (each for each in world.settings.spells.values() if not who.build.has("spells", each.key))
        if rows := sorted(
            (each for each in new if shelves.can_learn(world, who, each)), key=lambda row: -row.cost
        ):
            pick = Pick("spells", ask.row(f"spell_{at}", "New spell", rows).key)
            ask.note(f"{world.settings.row(pick).name}: {possession(world.settings, pick).note}")
            who = replace(who, build=replace(who.build, picks=(*who.build.picks, pick)))
    return who


def _ask_knack(
    ask: Form, world: World, who: Character, field: str, table: str, label: str, among: tuple[str, ...]
) -> Character:
    rows = getattr(world.settings, table)
    options = {key: rows[key].name for key in among if key in rows and _may_take(world, who, Pick(table, key))}
    key = ask.one(field, label, options | {_OWN: "One of my own"})
    if key == _OWN:
        name = ask.name(f"{field}_name", "Its name") or "Unnamed"
        new = Pick(
            table,
            f"own-{field}-{who.build.level}",
            own={"name": name, "about": ask.text(f"{field}_about", "What it does")},
        )
    else:
        new = shelves.configure_knack(ask, world, who, Pick(table, key))
        ask.note(f"{rows[key].name}: {possession(world.settings, new).note}")
    same = next((each for each in who.build.picks if replace(each, count=1) == new), None)
    picks = (replace(each, count=each.count + 1) if each is same else each for each in who.build.picks)
    return replace(who, build=replace(who.build, picks=(*picks, *([] if same else [new]))))


def _may_take(world: World, who: Character, pick: Pick) -> bool:
    row, own = world.settings.row(pick), stats.of(world, who)
    if pick.key == prerequisites.CYBERNETICS or (
        pick.key == "armor-training" and ARMOR_GROUPS.keys() <= own.proficiencies
    ):
        return False
    if own.ranks[pick.key] >= ((row.most or rules.HIGHEST) if row.repeats else 1):
        return False
    return shelves.is_open_to(world, who, row) and not any(prerequisites.unmet(world.settings, who.build, row))


def _ask_boost(ask: Form, world: World, who: Character, point: int) -> Character:
    scores = {key: review.natural_score(world, who, key) for key in ABILITIES}
    options = {
        key: f"{ABILITIES[key]} {score}"
        for key, score in scores.items()
        if score < review.highest_score(world.settings, who.build, key)
    }
    key = ask.one(f"boost_{point}", f"Boost: {'+1' if point == 1 else 'and +1'} to", options)
    return replace(
        who, build=replace(who.build, boosts={**who.build.boosts, key: who.build.boosts.get(key, 0) + 1})
    )


def _ask_open_skills(ask: Form, world: World, who: Character) -> Character:
    """The skills and expertise that talents and feats have left to choose."""
    open_choices = {
        each.label: int(each.allowed - each.spent) for each in review.choices(world.settings, who.build)
    }
    skills = builder.names(world.settings.skills)
    for at in range(open_choices["Skills"]):
        if options := {key: name for key, name in skills.items() if key not in stats.of(world, who).skills}:
            who = replace(
                who,
                build=replace(
                    who.build, skills=(*who.build.skills, ask.one(f"skill_{at}", "New skill", options))
                ),
            )
    for at in range(open_choices["Expertise"]):
        known = stats.of(world, who).skills - stats.of(world, who).expertise
        if options := {key: name for key, name in skills.items() if key in known}:
            who = replace(
                who,
                build=replace(
                    who.build,
                    expertise=(*who.build.expertise, ask.one(f"expertise_{at}", "Expertise in", options)),
                ),
            )
    return who


@action("contact", "Contacts", group="Sheet", offered=in_play, topic="life")
def contact(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    contacts = {str(at): each for at, each in enumerate(actor.build.contacts)}
    key = ask.one(
        "which", "Contact", {key: each.name for key, each in contacts.items()} | {"new": "Someone new"}
    )
    old = contacts.get(key, Contact(""))
    new = replace(
        old, name=ask.name("name", "Name", old.name), role=ask.text("role", "Role", old.role, most=MAX_NAME)
    )
    if scene.seat.gm:
        attitude = ask.one(
            "attitude", "Attitude", {each: each.capitalize() for each in ATTITUDES}, old.attitude
        )
        new = replace(
            new,
            attitude=attitude,
            tier=ask.one("tier", "Tier", {each: each.capitalize() for each in TIERS}, old.tier),
        )
    lost = key in contacts and ask.switch("lost", "No longer a contact")
    if (
        key not in contacts
        and len(contacts) >= review.contacts_allowed(scene.world.settings, actor.build)
        and not scene.seat.gm
    ):
        scene.disallow("Only the GM or the Connected feat gives another contact.")
    if len(contacts) >= MOST_CONTACTS and key not in contacts:
        raise InputError(f"A character has at most {MOST_CONTACTS} contacts.")
    scene.declare(f"{actor.name} {'loses the' if lost else 'has the'} contact {new.name}")
    scene.put(
        replace(
            actor,
            build=replace(
                actor.build,
                contacts=tuple(
                    each for at, each in (contacts | {key: new}).items() if not (lost and at == key)
                ),
            ),
        )
    )


@action("lifestyle", "Lifestyle", group="Sheet", offered=in_play, topic="life")
def lifestyle(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    names = builder.names(world.settings.lifestyles, actor.build.lifestyle)
    options = {key: f"{name}, {yen(rent.monthly(world, actor, key))} a month" for key, name in names.items()}
    key = scene.ask.one("lifestyle", "Lifestyle", options, actor.build.lifestyle)
    scene.ask.note("Rent is paid as time passes. A change gives up whatever is prepaid.")
    scene.declare(f"{actor.name}'s lifestyle is {names[key]}")
    if key != actor.build.lifestyle:
        scene.put(replace(replace(actor, build=replace(actor.build, lifestyle=key)), rent_in=0))


def moves(world: World, actor: Character) -> list[Button]:
    return (
        [Button("Level up", "level-up", actor.id, icon="arrow-up")]
        if actor.levels_due and can_advance(world, actor)
        else []
    )
