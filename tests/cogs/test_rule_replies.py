"""What the rules offer and report, through Discord. tests/rules has the rules themselves."""


async def test_waiting_checks_are_rolled_by_button_once_each(wounds):
    await wounds.setup("/campaign set setting:checks value:ask", "/character edit target:Wren current_hp:0")
    said = await wounds.gm("/damage target:Wren amount:19")
    assert all(share in said for share in ("55%", "5%"))
    await wounds.player.click(said, "Roll", 15)
    await wounds.player.refused((said, "Roll"), "settled already")
    said = await wounds.player("/check die:12")
    assert "typed" in said
    await wounds.player.click(said, "Roll all", 10, 10, 10)
    await wounds.has("Wren", checks_waiting=0)


async def test_a_rest_offers_one_recovery_and_a_fumble_one_choice(wounds):
    await wounds.gm("/damage target:Wren amount:26 by:Ogre type:chopping")
    assert "25%" in await wounds.player("/recover preview:True")
    rest = await wounds.gm("/rest kind:long")
    fumble = await wounds.player.click(rest, "Recover: Wren", 1)
    await wounds.other.refused((fumble, "Scar"), "their player")
    assert "chopping stroke" in await wounds.player.click(fumble, "Scar")
    await wounds.player.refused((fumble, "Warwound"), "no such choice")
    await wounds.gm.refused((rest, "Recover: Wren"), "has had")
    await wounds.has("Wren", scars=1, wounds=5)


async def test_no_scar_is_offered_on_the_last_hit_point(wounds):
    await wounds.setup("/character edit target:Wren hp:1", "/damage target:Wren amount:2")
    assert (await wounds.player("/recover", 1)).buttons == ["Warwound", "Undo"]


async def test_a_critical_failure_offers_last_words_to_its_player(wounds):
    await wounds.gm("/character edit target:Wren current_hp:0")
    said = await wounds.gm("/damage target:Wren amount:12", 10, 1)
    await wounds.other.refused((said, "Last words"), "their player")
    form = await wounds.player.click(said, "Last words")
    assert "Tell *nobody*" in await wounds.player.submit(form, text="Tell *nobody*")
    assert "Tell *nobody*" in await wounds.other("/sheet target:Wren")


async def test_odds_show_two_decimals_and_a_long_run_of_passes_is_summed_up(wounds):
    await wounds.setup("/character edit target:Wren class:Knave current_hp:0")
    before = await wounds.stored()
    said = await wounds.other("/odds target:Wren amount:5")
    assert all(share in said for share in ("30.25%", "44.00%", "25.75%"))
    assert await wounds.stored() == before
    await wounds.setup("/character edit target:Wren hit_die:2 lif:1")
    assert "9, 20, 11, 12, 13" in await wounds.gm("/damage target:Wren amount:12", 10, 9, 20, 11, 12, 13, 8)


async def test_a_sheet_keeps_to_its_rules_and_shows_what_lasts(wounds):
    assert "nethercold" in await wounds.gm.suggestions("/damage", "type", "cold")
    assert "Resilience" not in await wounds.player("/sheet")
    await wounds.setup(
        "/campaign set setting:rules value:injuries",
        "/injury add target:Wren severity:critical",
        "/injury treat target:Wren boxes:9",
        "/warwound add target:Wren warwound:left foot note:Speed is 4",
        "/warwound limb target:Wren replacement:clockwork",
    )
    sheet, wren = await wounds.player("/sheet"), await wounds.creature("Wren")
    lasting = (wren.marks[0].name, "Speed is 4", "clockwork", f"<t:{wren.warwounds[0].date}:")
    assert all(words in sheet for words in lasting), sheet
    assert "LIF" not in sheet
    assert "death_limit" not in await wounds.player("/campaign settings")


async def test_only_the_gm_sees_a_dead_trolls_clock(injuries):
    await injuries.setup(
        "/monster add name:Troll hp:30", "/effect add target:Troll kind:regeneration amount:5", "/fight start"
    )
    killed = await injuries.player("/damage target:Troll amount:30", 3)
    await injuries.gm("/fight end")
    assert "3 hours" in await injuries.gm.click(killed, "GM view")
    assert "3 hours" in await injuries.gm("/sheet target:Troll")
    seen = [*injuries.public(), await injuries.player("/sheet target:Troll"), await injuries.player("/log")]
    assert not [said for said in seen if "return" in said or "hours" in said]
