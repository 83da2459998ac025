"""The character sheet."""

from collections.abc import Iterator

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import duration
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.d20 import arms, checks, downtime, recovery, spells, stats
from shadowtable.rulesets.d20.checks import Check
from shadowtable.rulesets.d20.dice import Mode
from shadowtable.rulesets.d20.rows import ARMOR_GROUPS, WEAPON_GROUPS, Armor, Weapon, Working
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES, VOCABULARY

_TRAINING = {"Proficiency": "proficient", "Expertise": "expert"}


def sheet(world: World, character: Character) -> list[Section]:
    own, settings = stats.of(world, character), world.settings
    skills = sorted(settings.skills, key=lambda key: key not in own.skills)
    shown = (
        [key for key in skills if key in own.skills or key == "perception"] if character.build.block else skills
    )
    weapons = (each for each in arms.weapons(world, character) if each.group != arms.SPELL)
    sections = [
        Section("Weapons", tuple(weapon_item(world, character, each) for each in weapons)),
        Section("Spells", tuple(_spells(world, character))),
        Section("Figures", tuple(figures(world, character)), "tiles"),
        Section("Abilities", tuple(abilities(world, character)), "tiles"),
        Section(
            "Saves",
            tuple(
                _roll(checks.save(world, character, key), f"save.{key}", name)
                for key, name in ABILITIES.items()
            ),
            "tiles",
        ),
        Section(
            "Skills", tuple(_roll(checks.skill_check(world, character, key), key) for key in shown), "tiles"
        ),
        Section("Recovery", tuple(_recovery(world, character))),
        Section("Talents and feats", tuple(possession(settings, pick) for pick in own.knacks)),
        Section("Armor and gear", tuple(_possessions(world, character))),
        Section("Life", tuple(_life(world, character))),
    ]
    return [section for section in sections if section.items]


def _number(number: Explained, note: str = "") -> Item:
    return Item(number.name, str(number.value), note, explained=number if number.parts else None)


def figures(world: World, who: Character) -> Iterator[Item]:
    initiative = checks.initiative(world, who)
    yield _number(stats.armor_class(world, who))
    yield _number(stats.hit_points(world, who))
    yield _number(stats.threshold(world, who))
    yield _number(stats.hardness(world, who))
    yield _number(stats.stat(world, who, "ballistic", "Ballistic Hardness"))
    yield Item("Initiative", signed(initiative.bonus.value), explained=initiative.bonus)
    yield Item("Speed", f"{stats.speed(world, who)} ft")
    yield Item("Proficiency", signed(stats.proficiency(who)))


def abilities(world: World, who: Character) -> Iterator[Item]:
    for key in ABILITIES:
        score = stats.ability(world, who, key)
        yield Item(score.name, f"{score.value} ({signed(stats.modifier(world, who, key))})", explained=score)


def _roll(check: Check, test: str, label: str = "") -> Item:
    trained = [_TRAINING[part.label] for part in check.bonus.parts if part.label in _TRAINING]
    mode = ["fails"] if check.dooms else [] if check.die.mode is Mode.NORMAL else [check.die.mode.value]
    passive = [f"passive {check.passive}"] if test == "perception" else []
    button = Button(check.title, "test", check.who.id, {"test": test})
    return Item(
        label or check.title, signed(check.bonus.value), ", ".join([*trained, *mode, *passive]), button=button
    )


def weapon_traits(weapon: Weapon) -> list[str]:
    ranges = dict.fromkeys(f"{feet:,}" for feet in (weapon.normal_range, weapon.long_range))
    traits = (
        f"{'/'.join(ranges)} ft" * weapon.ranged,
        "autofire" * weapon.autofire,
        f"radius {weapon.radius} ft" * bool(weapon.radius),
        "finesse" * weapon.finesse,
        f"versatile {weapon.damage}/{weapon.versatile}" * bool(weapon.versatile),
        "two-handed" * weapon.two_handed,
    )
    return list(filter(None, traits))


def weapon_item(world: World, who: Character, weapon: Weapon) -> Item:
    roll = (
        f"DC {arms.save_dc(world, who, weapon)}"
        if weapon.radius
        else str(arms.attack_check(world, who, weapon).die)
    )
    untrained = [] if arms.is_proficient(world, who, weapon) else ["not proficient"]
    note = ", ".join([arms.summary(world, who, weapon), *weapon_traits(weapon), *untrained])
    button = Button(weapon.name, "explosive" if weapon.radius else "attack", who.id, {"weapon": weapon.key})
    return Item(weapon.name, roll, note, origin=weapon.origin_of("damage"), button=button)


def _spells(world: World, who: Character) -> Iterator[Item]:
    if known := spells.known(world, who):
        yield Item(
            "Casts left",
            f"{spells.casts_left(who)} of {stats.proficiency(who)}",
            f"Save DC {spells.save_dc(world, who)}",
        )
    elif stats.of(world, who).ranks["spellcasting"]:
        yield Item("No casting", note="They wear armor that they are not proficient with.")
    for spell in known:
        dice = spells.dice_of(world, who, spell)
        does = str(dice) if dice.sides else ", ".join(map(VOCABULARY.describe, spell.modifiers))
        if spell.working is Working.BOLT:
            bolt = spells.bolt(world, who, spell)
            does = f"{arms.attack_check(world, who, bolt).die}, for {bolt.damage}"
        yield Item(
            spell.name,
            does,
            spell.about,
            origin=spell.origin,
            button=Button(spell.name, "cast", who.id, {"spell": spell.key}),
        )


def _recovery(world: World, who: Character) -> Iterator[Item]:
    own, left = stats.of(world, who), stats.hit_dice_left(world, who)
    if who.build.kind.living:
        dice = ", ".join(
            f"{left.get(die, 0)} of {count} d{die}" for die, count in sorted(own.hit_dice.items(), reverse=True)
        )
        yield Item(
            "Hit Dice", dice, f"Each heals its roll {signed(stats.healing_bonus(world, who))} after a rest."
        )
    if who.build.heroic_level:
        yield Item(
            "Heroic Recovery",
            "used" if who.spent.recovery else str(recovery.recovery_dice(world, who)),
            "Below half HP, once between long rests.",
        )
    if own.species.relentless:
        yield Item("Relentless Endurance", "used" if who.spent.endurance else "ready")


def possession(settings: Settings, pick: Pick) -> Item:
    row = settings.row(pick)
    option = f" ({WEAPON_GROUPS.get(pick.option, pick.option)})" if pick.option else ""
    does = [VOCABULARY.describe(each) for each in row.modifiers]
    if isinstance(row, Armor):
        ac = f"+{row.ac} AC" if row.group == "shields" else f"AC {row.ac}"
        does = [
            ARMOR_GROUPS.get(row.group, row.group),
            ac,
            *([f"ballistic Hardness {row.ballistic}"] if row.ballistic else []),
            *does,
        ]
    elif isinstance(row, Weapon):
        does = [WEAPON_GROUPS.get(row.group, row.group), row.damage, *weapon_traits(row)]
    return Item(
        f"{row.name}{option}",
        f"× {pick.count}" if pick.count > 1 else "",
        row.about or ", ".join(does),
        origin=row.origin,
    )


def _possessions(world: World, who: Character) -> Iterator[Item]:
    own = stats.of(world, who)
    worn = {each.key for each in (own.suit, own.shield) if each}
    for pick in (*who.build.picked("armor"), *who.build.picked("gear")):
        item = possession(world.settings, pick)
        use = ("worn" if pick.key in worn else "not worn") if pick.table == "armor" else item.value
        yield Item(item.label, use, item.note, origin=item.origin)


def _life(world: World, who: Character) -> Iterator[Item]:
    build, own, settings = who.build, stats.of(world, who), world.settings
    if build.species:
        species = own.species
        senses = (
            f"darkvision {species.darkvision} ft"
            if species.darkvision
            else "low-light vision" * species.low_light
        )
        load = f"load {species.load * stats.score(world, who, 'str')} lb"
        yield Item(
            species.name,
            own.size.capitalize(),
            f"{species.about} {', '.join(filter(None, (f'Reach {species.reach} ft', senses, load)))}.",
        )
    if build.block:
        return
    groups = (name for key, name in (WEAPON_GROUPS | ARMOR_GROUPS).items() if key in own.proficiencies)
    yield Item("Proficient with", note=", ".join(groups))
    yield Item("Background", settings.backgrounds[build.background].name, "With clothes and a commlink.")
    yield Item("Languages", ", ".join(build.languages))
    if build.lifestyle:
        paid = f", paid for {duration(who.rent_in)} more" if who.rent_in else ""
        yield Item(
            "Lifestyle",
            settings.lifestyles[build.lifestyle].name,
            f"{yen(downtime.rent(world, who, build.lifestyle))} a month{paid}.",
        )
    for contact in build.contacts:
        yield Item(contact.name, contact.role, f"Contact: {contact.attitude}, {contact.tier}.")
