"""Every test that plays a command also checks that the log knows whom it names, and so can hide them."""

import re


def unowned_mentions(before, after):
    """The titles and lines that players may hear, and that name a character without being `about` them."""
    record = after.history[-1]
    if record.turns_back or record.since:
        return []
    everyone = [*before.world.characters.values(), *after.world.characters.values()]
    waiting = [each.entry for key, each in after.game.paused.items() if each is not before.game.paused.get(key)]
    faults, arrivals = [], after.world.characters.keys() - before.world.characters.keys()
    # Only an NPC, and what it owns, can be hidden.
    new = {each.name for each in everyone if each.id in arrivals and not each.hidden}
    in_sight = (
        {each.name for each in everyone if not each.npc} | new | {re.sub(r" \d+$", "", name) for name in new}
    )
    # SR2 has a power called Guard, and so is a guard whom the party meets alone.
    powers = {effect.name for each in everyone for effect in each.effects}
    for entry in (each for each in (*record.entries, *waiting) if each.audience):
        told = [(line.text, line.about) for line in entry.lines if line.audience]
        for text, about in [(entry.title, entry.about), *told]:
            owned = in_sight | powers | {each.name for each in everyone if each.id in about}
            faults += [f"{text!r} is not about {name}" for name in _names_in(text, everyone) - owned]
    return faults


def _names_in(text, everyone):
    names = sorted({each.name for each in everyone if each.name in text}, key=len, reverse=True)
    return set(re.findall(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", text)) if names else set()
