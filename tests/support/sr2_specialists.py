"""SR2's magicians and deckers, played through every prompt."""

from shadowtable.engine.content.settings import Pick
from tests.support.sr2 import GUARD, change, sr2_table

MAGE, SHAMAN, DECKER = "Obsidian", "Bramble", "Scarecrow"


def throws(rolls):
    """Each roll is a text of the dice's totals, so "8" is a 6 and then a 2."""
    return [
        face for roll in rolls for total in map(int, roll.split()) for face in [6] * (total // 6) + [total % 6]
    ]


def wins(count, of, face=5):
    return " ".join([str(face)] * count + ["1"] * min(1, of - count) + ["2"] * (of - count - 1))


def play(table, action, actor="", /, *rolls, choices=(), plain=(), **values):
    """All the rolls must be used. `plain` has the faces of dice that do not explode, which come last."""
    table.dice.ahead, choices = [*throws(rolls), *plain], list(choices)
    table.act(action, actor, **values)
    while table.prompts:
        first = table.prompts[0]
        if first.need == "choice":
            table.choose(choices.pop(0) if choices else first.default)
        else:
            table.reply("keep")
    assert not (table.dice.ahead or choices)


def rate(table, name, **ratings):
    """Set attributes and skills, whichever each name is."""
    build = table[name].build
    attributes = {key: value for key, value in ratings.items() if key in build.attributes}
    skills = {key: value for key, value in ratings.items() if key not in attributes}
    change(
        table, name, {"attributes": {**build.attributes, **attributes}, "skills": {**build.skills, **skills}}
    )


def give(table, name, *picks):
    """In place of any that they have of the same rows."""
    new = [Pick(*each) for each in picks]
    kept = [
        old for old in table[name].build.picks if all((old.table, old.key) != (n.table, n.key) for n in new)
    ]
    change(table, name, {"picks": (*kept, *new)})


def mage_with(*spells, stock=("security-guard",), **settings):
    table = sr2_table(*stock, knockdown=False, **settings)
    give(table, MAGE, *(("spells", *each) for each in spells))
    return table


def cast(table, spell, /, *rolls, caster=MAGE, **values):
    aim = {} if "caught" in values else {"target": GUARD}
    play(table, "cast", caster, *rolls, **{"spell": spell, "pool": 0, "drain_pool": 0, **aim, **values})


def targets_of(table):
    """The target number on each card of the latest entry."""
    return [max(2, card.numbers[1].value) for card in table.entry.cards if len(card.numbers) > 1]


def fight(table, *names):
    """The first of them has the phase."""
    table.dice.then_random = True
    table.act("start-fight", who=list(names))
    for score, name in zip((9, 2, 1), names, strict=False):
        table.act("edit", name, initiative=score)
    while table.current != names[0]:
        table.act("next-turn")
    table.dice.then_random = False
