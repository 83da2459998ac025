import pytest

import shadowtable


def test_a_seed_repeats_the_dice():
    results = [shadowtable.resolve("x07.test", {"dice": 60}, seed=seed).result for seed in (1, 1, 2)]
    assert results[0] == results[1] != results[2]


@pytest.mark.parametrize(
    ("rule", "inputs", "dice", "cause"),
    [
        ("x07.atack", {}, None, "Did you mean 'x07.attack'"),
        ("x07.test", {"dice": 3, "limt": 1}, None, "Did you mean 'limit'"),
        ("x07.test", {}, None, "needs dice"),
        ("x07.test", {"dice": True}, None, "whole number from 0 to 200"),
        ("x07.test", {"dice": "3"}, None, "whole number from 0 to 200"),
        ("x07.test", {"dice": 200, "limit": -1}, None, "at most 200 dice"),
        ("x07.test", ["dice"], None, "mapping"),
        ("x07.test", {"dice": 2}, [5, 6], "one list of faces for each roll"),
        ("x07.test", {"dice": 2}, [[5]], "has 2 dice, not 1"),
        ("x07.test", {"dice": 2}, [[5, 0]], "cannot show 0"),
        ("x07.attack", {"dice": 1, "damage": 1, "dodge": 1}, [[5]], "No faces were given for the defence roll"),
        ("x07.wound", {"boxes": 1, "kind": "fire"}, None, "one of physical, stun"),
    ],
)
def test_bad_input_names_its_cause(rule, inputs, dice, cause):
    with pytest.raises(shadowtable.InputError, match=cause):
        shadowtable.resolve(rule, inputs, dice=dice)


def test_odds_of_an_unknown_result():
    with pytest.raises(shadowtable.InputError, match="Did you mean 'boxes'"):
        shadowtable.odds("x07.attack", {"dice": 1, "damage": 1}, of="box")
