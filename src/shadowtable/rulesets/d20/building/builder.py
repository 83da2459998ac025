"""The steps of making a character."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.rows import Row
from shadowtable.engine.system.builder import Builder, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import TRADITIONS, Build, Contact
from shadowtable.rulesets.d20.building import kits, prerequisites, review, rules, shelves
from shadowtable.rulesets.d20.building.sheet import carrying
from shadowtable.rulesets.d20.combat import arms
from shadowtable.rulesets.d20.combat.sheet import weapon_item
from shadowtable.rulesets.d20.core import sheet
from shadowtable.rulesets.d20.core.traits import free_skills, species_of
from shadowtable.rulesets.d20.downtime import rent
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES, VOCABULARY


def names(rows: Mapping[str, Row], *also: str) -> dict[str, str]:
    """`also` names rows that the character has, even if the campaign has hidden them since."""
    return {key: rows[key].name for key in (*rows, *filter(None, also))}


def _origins(ask: Form, world: World, who: Character) -> Character:
    settings, build = world.settings, who.build
    kin = ask.one("species", "Species", names(settings.species, build.species), build.species)
    species = species_of(settings, replace(build, species=kin))
    ask.note(species.about)
    ask.note(", ".join(VOCABULARY.describe(each) for each in species.modifiers if each.on != "hp"))
    favoured = (
        ask.many("favoured", f"+1 to {species.chosen_abilities} abilities", ABILITIES, build.favoured)
        if species.chosen_abilities
        else []
    )
    options = {
        key: f"{name} ({yen(settings.backgrounds[key].nuyen)})"
        for key, name in names(settings.backgrounds, build.background).items()
    }
    background = ask.one("background", "Background", options, build.background)
    taught = listed(settings.skills[key].name for key in settings.backgrounds[background].skills)
    ask.note(f"{settings.backgrounds[background].about} Skills: {taught}.".strip())
    return replace(
        who, build=replace(who.build, species=species.key, favoured=tuple(favoured), background=background)
    )


def _career(ask: Form, world: World, who: Character) -> Character:
    settings, build = world.settings, who.build
    classes = names(settings.classes, *build.levels)
    first = settings.classes[ask.one("class", "Class", classes, build.first_class)]
    own = {
        first.key: ask.number(
            "level", f"Levels as {first.name}", 1, rules.HIGHEST, build.levels[build.first_class]
        )
    }
    with ask.folded("Further classes"):
        for key in (key for key in classes if key != first.key):
            had = 0 if key == build.first_class else build.levels.get(key, 0)
            own[key] = ask.number(f"levels_{key}", classes[key], 0, rules.HIGHEST - 1, had)
    cores = {key: settings.talents[key].name for key in first.core_talents}
    core = (
        "one tree's core ability and two more, in the step after next"
        if first.picks_a_tree
        else listed(cores.values())
    )
    ask.note(first.about)
    ask.note(
        f"Hit Die d{first.hit_die}. Saves: {listed(ABILITIES.get(key, key) for key in first.saves)}. "
        f"Core talents: {core}."
    )
    with ask.folded("Other core talents"):
        label = f"Give up as many as {prerequisites.MOST_SWAPS} for Cybernetic or Fortune talents"
        swapped = ask.many("swapped", label, cores, build.swapped) if cores else []
    levels = {key: count for key, count in own.items() if count}
    who = replace(who, build=replace(build, first_class=first.key, levels=levels, swapped=tuple(swapped)))
    return kits.equipped(world, who) if first.key != build.first_class and not who.started else who


def ask_tradition(ask: Form, world: World, who: Character) -> Character:
    build = who.build
    if not world.settings.magic_points:
        return who
    options = {
        key: f"{key.capitalize()}: casts with {ABILITIES[ability]}" for key, ability in TRADITIONS.items()
    }
    suited = next(key for key, ability in TRADITIONS.items() if ability == stats.of(world, who).casting)
    tradition = ask.one("tradition", "Tradition, for life", options, suited)
    totem = ask.text("totem", "Totem", build.totem, most=MAX_NAME) if tradition == "shamanic" else ""
    return replace(who, build=replace(build, tradition=tradition, totem=totem))


def casts(world: World, who: Character) -> bool:
    return bool(stats.unaffected(world.settings, who.build).ranks["spellcasting"] or who.build.picked("spells"))


def _abilities(ask: Form, world: World, who: Character) -> Character:
    build = who.build
    ask.note(f"Give each of {listed(map(str, rules.ARRAY))} to one ability. The species is added afterwards.")
    scores = {
        key: ask.scale(key, name, rules.ARRAY, build.scores.get(key, 10)) for key, name in ABILITIES.items()
    }
    moved = [key for key, score in scores.items() if score != build.scores.get(key)]
    if len(moved) == 1 and moved[0] in build.scores:
        # Taking a score that another ability has swaps the two.
        scores |= {
            key: build.scores[moved[0]] for key, score in build.scores.items() if score == scores[moved[0]]
        }
    boosts = {}
    if rules.boosts(build.level) or build.boosts:
        most = rules.BOOST_POINTS * rules.boosts(rules.HIGHEST)
        boosts = {
            key: ask.number(f"boost_{key}", f"Boost to {name}", 0, most, build.boosts.get(key, 0))
            for key, name in ABILITIES.items()
        }
    return replace(
        who,
        build=replace(
            who.build, scores=scores, boosts={key: points for key, points in boosts.items() if points}
        ),
    )


def _skills(ask: Form, world: World, who: Character) -> Character:
    settings, build = world.settings, who.build
    free, skills = free_skills(settings, build), names(settings.skills, *build.skills)
    ask.note(
        f"From background, class and species: {listed(name for key, name in skills.items() if key in free)}."
    )
    listed_skills = review.class_skills(settings, build)
    anywhere = review.skills_allowed(settings, build) - settings.classes[build.first_class].skills
    options = {
        key: name + " (not on the class's list)" * (key not in listed_skills)
        for key, name in sorted(skills.items(), key=lambda each: (each[0] not in listed_skills, each[1]))
        if key not in free and (anywhere or key in listed_skills or key in build.skills)
    }
    chosen = ask.many(
        "skills", f"Choose {counted(review.skills_allowed(settings, build), 'skill')}", options, build.skills
    )
    ranks, expertise = stats.of(world, who).ranks["expertise"], []
    if ranks or build.expertise:
        known = {key: name for key, name in skills.items() if key in (*free, *chosen, *build.expertise)}
        expertise = ask.many("expertise", f"Expertise in {ranks}", known, build.expertise)
    return replace(who, build=replace(who.build, skills=tuple(chosen), expertise=tuple(expertise)))


def _life(ask: Form, world: World, who: Character) -> Character:
    settings, build = world.settings, who.build
    prepaid = {
        key: f"{name}, {counted(settings.lifestyles[key].prepaid_months, 'month')}"
        for key, name in names(settings.lifestyles, build.lifestyle).items()
        if settings.lifestyles[key].prepaid_months or key == build.lifestyle
    }
    lifestyle = ask.one("lifestyle", "Prepaid lifestyle", prepaid, build.lifestyle)
    labels = ("Native language", "Second language")
    spoken = [
        ask.text(f"language_{at}", label, "".join(build.languages[at : at + 1]), most=MAX_NAME)
        for at, label in enumerate(labels)
    ]
    contacts = []
    for at in range(max(len(build.contacts), review.contacts_allowed(settings, build))):
        old = build.contacts[at] if at < len(build.contacts) else Contact("")
        name = ask.text(f"contact_{at}", f"Contact {at + 1}", old.name, most=MAX_NAME)
        contacts.append(
            replace(old, name=name, role=ask.text(f"role_{at}", "Their role", old.role, most=MAX_NAME))
        )
    return replace(
        who,
        build=replace(
            who.build,
            lifestyle=lifestyle,
            languages=tuple(filter(None, spoken)),
            contacts=tuple(each for each in contacts if each.name),
        ),
    )


class Workshop(Builder[World, Character]):
    steps: Sequence[Step[World, Character]] = (
        Step("species", "Species", _origins),
        Step("class", "Class", _career),
        Step("abilities", "Abilities", _abilities),
        Step("talents", "Talents and feats", shelves=(shelves.knacks("talents"), shelves.knacks("feats"))),
        Step("skills", "Skills", _skills),
        Step("magic", "Magic", ask_tradition, (shelves.SPELLS,), casts),
        Step(
            "kit",
            "Class equipment",
            kits.ask_kit,
            applies=lambda world, who: kits.choices(world.settings, who.build),
        ),
        Step("gear", "Gear", shelves=tuple(map(shelves.goods, review.SHOP))),
        Step("life", "Life", _life),
    )

    review = staticmethod(review.review)

    def blank(self, world: World) -> Character:
        settings = world.settings
        first = next(iter(settings.classes))
        build = Build(
            species=next(iter(settings.species)),
            scores=dict(zip(ABILITIES, rules.ARRAY, strict=True)),
            background=next(iter(settings.backgrounds)),
            first_class=first,
            levels={first: 1},
            lifestyle=next(iter(settings.lifestyles)),
        )
        return kits.equipped(world, Character(name="", build=build))

    def figures(self, world: World, character: Character) -> list[Item]:
        weapons = (
            replace(weapon_item(world, character, each), note="", origin=None, button=None)
            for each in arms.weapons(stats.of(world, character))
        )
        karma = Item("Karma", str(stats.of(world, character).karma))
        burdens = (replace(each, note="") for each in carrying(world, character))
        return [*sheet.abilities(world, character), *sheet.figures(world, character), karma, *burdens, *weapons]

    def starting_money(self, world: World, character: Character) -> int:
        budget = review.money(world, character)
        return int(budget.allowed - budget.spent)

    def finish(self, scene: Scene, character: Character) -> None:
        if lifestyle := character.build.lifestyle:
            scene.edit(character).rent_in = scene.now.settings.lifestyles[lifestyle].prepaid_months * rent.MONTH
