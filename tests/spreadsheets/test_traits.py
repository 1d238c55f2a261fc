from bot.spreadsheets import stat_block


def test_healing_that_stops_at_zero_hp_does_not_raise_the_dead():
    trait = "Regeneration. It regains 4 hit points at the start of its turn if it has at least 1 hit point."
    (row,) = stat_block.read(f"Leech\nArmor Class 12\nHit Points 30\n{trait}").rows
    assert [(effect.kind, effect.amount) for effect in row.creature.effects] == [("fast-healing", 4)]
