"""Edits whose words could be taken two ways."""

import pytest


@pytest.mark.parametrize(("typed", "meant"), [("+2", 12), ("-2", 8), ("＋ 2", 12), ("−1", 9)])
def test_a_signed_armour_is_refused_with_what_to_type(wounds, typed, meant):
    wounds.player.refused(
        f"/stat target:Wren stat:armour value:{typed}", "without a sign", f"would be {meant}"
    )


def test_only_a_modifier_takes_a_sign(wounds):
    for stat in ("speed", "level", "stamina", "hit_die"):
        wounds.gm.refused(f"/stat target:party stat:{stat} value:+1", "without a sign")
    wounds.setup("/stat target:Wren stat:dex value:+2", "/stat target:Wren stat:lif value:-1")
    wounds.has("Wren", stats={"dex": 2, "lif": -1})


def test_scars_do_not_stop_a_player_raising_hp_but_damage_and_wounds_do(wounds):
    wounds.gm("/character edit target:Wren scars:1")
    wounds.player("/character edit hp:24")
    wounds.has("Wren", hp=23, maximum=23)
    wounds.gm("/character edit target:Wren wounds:1")
    wounds.player.refused("/character edit hp:30", "Only a GM")
    wounds.gm("/character edit target:Wren wounds:0 current_hp:22")
    wounds.player.refused("/character edit hp:30", "Only a GM")


def test_a_second_retire_asks_which_character(wounds):
    wounds.player("/character create name:Pip hp:9")
    wounds.player("/character use target:Wren")
    wounds.player("/character retire")
    wounds.player.refused("/character retire", "Wren or Pip")
    for retired in (True, False):  # with one character, there is nothing to ask
        wounds.other("/character retire")
        wounds.has("Tam", retired=retired)
