"""The constants and tables of magic."""

from shadowtable.engine.content import settings
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.rulesets.sr2.magic import tables


class MagicSettings(settings.Settings):
    castings_fumble_on_sorcery = Constant(False, "A casting fumbles on ones equal to Sorcery", Origin.STAND_IN)
    combat_spells_overdamage = Constant(False, "Combat spells overdamage, with Force as Power", Origin.STAND_IN)
    sustaining_target = Constant(2, "Target number for each sustained spell", Origin.BASE_GAME, span=range(7))
    totem_dice = Constant(2, "Dice from a totem's favour", Origin.BASE_GAME, span=range(7))
    perceiving_target = Constant(
        2, "Target number for mundane tasks while perceiving astrally", Origin.UNCONFIRMED, span=range(7)
    )
    rite_price = Constant(
        1000, "Nuyen of materials for each point of an elemental's Force", Origin.BASE_GAME, span=range(100_001)
    )
    teacher_price = Constant(
        1000, "A teacher's fee for each point of a spell's Force", Origin.BASE_GAME, span=range(100_001)
    )
    levitated_kilograms = Constant(
        100, "Kilograms that a spell levitates for each point of Force", Origin.STAND_IN, span=range(1, 10_001)
    )

    spells = Table(tables.Spell, "Spells")
    totems = Table(tables.Totem, "Totems")
    spirits = Table(tables.Spirit, "Spirits")
    spirit_powers = Table(tables.Spell, "Spirits' powers")
    foci = Table(tables.MagicFocus, "Foci")
    lore = Table(tables.Lore, "Libraries and lodges")
    adept_powers = Table(tables.AdeptPower, "Adept powers")
    magic_conditions = Table(Row, "Poison and sickness")
