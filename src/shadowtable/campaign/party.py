"""What the join link shows to someone who has no seat yet."""

from shadowtable.campaign.state import State


def party(state: State) -> dict[str, tuple[str, str]]:
    """The name and summary of each character whose seat a player could take."""
    playable = sorted(
        (each for each in state.world.characters.values() if each.playable), key=lambda each: each.arrived
    )
    return {each.id: (each.name, state.ruleset.glance(state.world, each).summary) for each in playable}


def sample_names(state: State) -> dict[str, str]:
    return {key: sample.name for key, sample in state.ruleset.samples(state.world).items()}
