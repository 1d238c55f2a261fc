"""A number of rounds covers as many of its holder's turns, however the order changes meanwhile."""

from itertools import product

import pytest

NAMES = ("Wren", "Tam", "Ogre")  # with initiative 31, 21 and 11


def turns_covered(table, holder):
    count = 0
    while "dazed" in table.conditions(holder):
        count += table.acting == [holder]
        table.turns(1)
    return count


@pytest.mark.parametrize("rounds", [1, 2])
def test_no_move_in_the_order_gains_or_loses_a_turn(fight, rounds):
    fight.setup(*(f"/fight order target:{name} initiative:{31 - 10 * n}" for n, name in enumerate(NAMES)))
    fight.turns(1)  # Tam gives it
    ordered = fight.campaign
    for holder, wait, moved, total in product(NAMES, range(3), NAMES, (35, 25, 15, 5)):
        fight.campaign = ordered
        fight.gm(f"/condition add target:{holder} condition:dazed rounds:{rounds}")
        fight.turns(wait)
        unmoved = fight.campaign
        expected = turns_covered(fight, holder)
        fight.campaign = unmoved
        fight.gm(f"/fight order target:{moved} initiative:{total}")
        assert turns_covered(fight, holder) == expected, (holder, wait, moved, total)


def test_a_giver_who_leaves_and_rejoins_last_does_not_stretch_it(fight):
    fight.gm("/condition add target:Ogre condition:dazed rounds:1")
    fight.setup("/next", "/fight leave target:Wren", "/fight join target:Wren initiative:-5")
    assert turns_covered(fight, "Ogre") == 1
