"""Where the rules of tests and combat can be read in two ways. Each chapter keeps its own in its tables."""

from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.settings import Constant


def switch(label: str, default: bool = False) -> Constant[bool]:
    return Constant(default, label, Origin.STAND_IN)


class Rulings:
    most_easier = Constant(
        0, "Most steps easier that become dice (0 is any number)", Origin.STAND_IN, span=range(21)
    )
    penalties_add_hits = switch("A defender's penalties can add to the attacker's hits")
    pseudo_skills_spared = switch("What hinders all skill tests spares Dodge, Perception and Defiance")
    wounds_hinder_resistance = switch("Wounds make soak, spell resistance and addiction rolls harder")
    night_vision_steps = Constant(
        1, "Steps of darkness that low-light or infrared vision takes off", Origin.STAND_IN, span=range(3)
    )

    replicas_in_passes = switch(
        "Replicas come in later passes, after everyone has acted, and may be any action"
    )
    disruption_lasts = switch("Spell defence and matrix defence cost initiative for the whole fight")
    situations_stack = switch("Range, cover, visibility and size all add up, not just the best and worst", True)
    ganging_up_is_flat = switch("Ganging up makes it 1 step easier for each of the next three attackers")
    parrying = switch("A blow can be parried, for 5 initiative: Close Combat adds its rating to the Dodge")
    hits_add_to_rams = switch("Hits add to the damage of a tackle or a ram")
    blast_falloff = Constant(1, "Damage that a blast loses for each metre", Origin.STAND_IN, span=range(21))

    excess_stun_carries = switch("Excess stun that makes no physical box is carried to the next blow", True)
    damage_overflows = switch("What a blow deals past the last physical box is overflow at once", True)

    henchman_six_repeats = switch("A henchman's second 6 adds yet another die", True)
    npc_armor_adds = switch("An armored NPC soaks with twice its level + armor, not level + armor")
    creatures_roll_both = switch("A creature rolls body + mind, not twice the one that fits")
