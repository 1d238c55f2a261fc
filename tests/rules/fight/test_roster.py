"""Names that give no hidden monster away."""

import pytest

from bot.base import limits


def test_a_hidden_copy_takes_the_players_next_number_when_first_seen(wounds):
    wounds.setup("/monster add name:Rat hp:1 count:3 hidden:True", "/monster add name:Rat hp:1 count:2")
    assert wounds.names[2:] == ["Rat #1", "Rat #2", "Rat #3", "Rat 1", "Rat 2"]
    wounds.gm("/monster reveal target:Rat #2")
    assert wounds.names[2:] == ["Rat #1", "Rat 3", "Rat #3", "Rat 1", "Rat 2"]


def test_a_seen_name_is_for_good(wounds):
    wounds.setup("/monster add name:Rat hp:1 count:3", "/monster reveal target:Rat 2 level:hidden")
    wounds.setup("/monster add name:Rat hp:1", "/monster reveal target:Rat 2")
    assert wounds.names[2:] == ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]


def test_a_name_is_refused_unless_its_holder_is_unseen_and_can_yield_it(wounds):
    wounds.setup("/monster add name:Lich hp:9 hidden:True", "/monster add name:Imp hp:9 hidden:True")
    wounds.player.refused("/character create name:tam hp:9", "already someone")
    wounds.gm.refused("/monster edit target:Imp name:Lich", "already someone")
    wounds.player("/character create name:Lich hp:9")
    assert wounds.names[2:] == ["Lich #1", "Imp", "Lich"]


@pytest.mark.parametrize(("level", "remembered"), [("seen", []), ("open", ["open"]), ("hidden", ["hidden"])])
def test_the_log_is_told_how_a_removed_monster_was_last_known(wounds, level, remembered):
    wounds.gm("/monster add name:Rat hp:1")
    if level != "seen":
        wounds.gm(f"/monster reveal target:Rat level:{level}")
    wounds.setup("/monster remove target:Rat", "/character delete target:Tam")
    assert [who.sight for who in wounds.campaign.last_known.values()] == remembered


def test_a_campaign_holds_only_so_many(wounds, monkeypatch):
    monkeypatch.setattr(limits, "CREATURES", 5)
    wounds.gm.refused("/monster add name:Rat hp:1 count:4", "at most 5")
    wounds.gm("/monster add name:Rat hp:1 count:3")
