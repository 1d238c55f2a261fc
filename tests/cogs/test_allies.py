"""Mobs, allies and summons."""


async def test_a_mob_shares_one_initiative_and_one_turn(wounds):
    await wounds.gm("/monster add name:Imp hp:5 count:3 mob:True")
    await wounds.gm("/fight start", 18, 3, 9)
    assert await wounds.pass_turns(1) == [(1, "Imp 1", "Imp 2", "Imp 3")]
    await wounds.setup("/condition add target:Imp 1 condition:unconscious", "/delay target:Imp 2")
    assert await wounds.acting() == (1, "Tam")
    await wounds.gm("/delay target:Imp 3")
    assert await wounds.acting() == (1, "Imp 1", "Imp 2", "Imp 3")
    await wounds.gm("/fight order target:Imp 2 initiative:30")
    assert await wounds.pass_turns(2) == [(1, "Tam"), (2, "Imp 1", "Imp 2", "Imp 3")]


async def test_an_ally_is_in_neither_party_nor_monsters_and_any_player_helps_it(fight):
    await fight.setup("/monster add name:Hound hp:9 side:ally", "/damage target:party, monsters amount:1")
    await fight.has("Hound", hp=9)
    await fight.other("/temp target:Hound amount:3")
    await fight.has("Hound", temp=3)
    assert "End fight" in (await fight.gm("/damage target:Ogre amount:29")).buttons


async def test_a_summon_acts_after_its_summoner_and_leaves_with_its_duration(fight):
    await fight.other.refused("/summon name:Wolf hp:8 by:Wren", "their player")
    await fight.player.refused("/summon name:Wolf hp:8 rounds:2 until:end of fight", "not both")
    await fight.player("/summon name:Wolf hp:8 armour:13 rounds:2")
    await fight.player("/ability add target:Wolf name:Bite amount:4")
    turn = await fight.player("/next")
    assert await fight.acting() == (1, "Wolf")
    await fight.player.click(turn, "Bite")
    await fight.has("Ogre", hp=26)
    await fight.other.asks("/damage target:Wolf amount:1")
    assert [turn[1] for turn in await fight.pass_turns(7)] == [
        "Ogre",
        "Tam",
        "Wren",
        "Wolf",
        "Ogre",
        "Tam",
        "Wren",
    ]
    assert "Wolf" not in await fight.names()


async def test_a_player_summons_only_ally_templates_and_dismisses_only_their_own(fight):
    await fight.setup(
        "/monster add name:Hawk hp:4 side:ally note:It spies for the queen",
        "/monster save target:Hawk",
        "/monster save target:Ogre",
        "/monster remove target:Hawk",
    )
    assert await fight.player.suggestions("/summon", "name") == ["Hawk"]
    assert "Did you mean" not in await fight.player.refused("/summon name:Ogr", "no saved template")
    await fight.player.refused("/summon name:Ogre", "no saved template")
    await fight.player("/summon name:hawk count:2 until:my concentration")
    await fight.has("Hawk 2", hp=4, ally=True, note="")
    await fight.player.refused("/summon name:Hawk count:24", "at most 25")
    await fight.other.refused("/monster remove target:Hawk 1", "Only a GM")
    await fight.player("/monster remove target:Hawk 1")
    await fight.gm("/damage target:Wren amount:5")  # over the Healing Value of 4
    assert await fight.names() == ["Wren", "Tam", "Ogre"]


async def test_a_summon_goes_with_its_summoner_to_a_new_player(wounds):
    await wounds.player("/summon name:Wolf hp:8")
    await wounds.gm("/character edit target:Wren", player=wounds.other)
    await wounds.player.refused("/monster remove target:Wolf", "Only a GM")
    await wounds.other("/monster remove target:Wolf")
    assert "Wolf" not in await wounds.names()


async def test_a_foes_summon_is_a_foe_and_stays_with_its_group(wounds):
    await wounds.gm.refused("/summon name:Imp hp:3", "who summons")
    await wounds.setup(
        "/monster add name:Witch hp:9 group:Coven",
        "/monster add name:Ogre hp:9 group:Bridge",
        "/fight start group:Coven",
        "/summon name:Imp hp:3 by:Witch",
        "/fight end",
        "/fight start group:Bridge",
    )
    await wounds.has("Imp", foe=True, sight="seen", order=None)
