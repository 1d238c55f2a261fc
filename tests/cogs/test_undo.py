async def state(table):
    campaign = await table.campaign()
    return campaign.creatures, campaign.settings


async def test_redo_restores_the_result_without_rolling(wounds):
    hit = await wounds.gm("/damage target:Wren amount:1d6", 4)
    undone = await wounds.gm.click(hit, "Undo")
    assert "16 → 20/20" in undone
    await wounds.gm.refused((hit, "Undo"), "undone already")
    await wounds.restart()
    redone = await wounds.gm.click(undone, "Redo")
    await wounds.has("Wren", hp=16)
    await wounds.gm.refused((undone, "Redo"), "redone already")
    await wounds.gm.click(redone, "Undo")
    await wounds.gm("/damage target:Tam amount:1")
    await wounds.gm.refused("/redo", "nothing to redo")


async def test_a_hundred_actions_deep(wounds):
    await wounds.setup("/character edit target:Wren hp:500", *["/damage target:Wren amount:1"] * 130)
    await wounds.gm("/undo steps:100")
    await wounds.has("Wren", hp=470)
    await wounds.gm("/redo steps:60")
    await wounds.has("Wren", hp=410)
    await wounds.gm.refused("/redo steps:41", "Only 40 actions")


async def test_waiting_checks_come_back_with_their_buttons(wounds):
    hit = await wounds.setup(
        "/campaign set setting:checks value:ask",
        "/character edit target:Wren current_hp:0",
        "/damage target:Wren amount:9",
    )
    waiting = await state(wounds)
    await wounds.player.click(hit, "Roll all", 2, 1)
    await wounds.player.refused("/undo", "Only a GM")
    await wounds.gm("/undo")
    assert await state(wounds) == waiting
    await wounds.player.click(hit, "Roll", 15)


async def test_ids_are_not_reused_after_an_undo(wounds):
    await wounds.setup("/campaign set setting:checks value:ask")
    first = await wounds.gm("/damage target:Wren amount:20")
    await wounds.setup("/undo", "/damage target:Wren amount:20")
    await wounds.player.refused((first, "Roll"), "settled already")


async def test_an_older_button_offers_a_gm_everything_since(wounds):
    before = await state(wounds)
    old = await wounds.player("/damage target:Wren amount:3")
    await wounds.setup("/campaign set setting:strain value:off", "/character delete target:Tam")
    await wounds.player.refused((old, "Undo"), "Only a GM")
    offer = await wounds.gm.refused((old, "Undo"), "/character delete", "/campaign set", "/damage")
    await wounds.gm("/heal target:Wren amount:1")
    offer = await wounds.gm.refused((offer, "Undo 3 actions"), "all 4", "/heal")
    undone = await wounds.gm.click(offer, "Undo 4 actions")
    assert await state(wounds) == before
    await wounds.gm.click(undone, "Redo")
    await wounds.has("Wren", hp=18)


async def test_players_undo_and_redo_only_their_own(wounds):
    await wounds.player("/damage target:Wren amount:3")
    await wounds.other.refused("/undo", "your own")
    await wounds.player.refused("/undo steps:2", "your own")
    await wounds.player.refused("/undo steps:99", "your own")
    await wounds.player("/undo")
    await wounds.other.refused("/redo", "undid yourself")
    await wounds.player("/redo")
    await wounds.gm("/undo")
    await wounds.player.refused("/redo", "undid yourself")


async def test_a_player_cannot_reroll_a_warwound(wounds):
    await wounds.setup("/damage target:Wren amount:22")
    await wounds.player("/recover", 1)
    await wounds.player("/recover choose:warwound")
    await wounds.player.refused("/undo", "Only a GM")


async def test_the_log_explains_a_creatures_hp(wounds):
    await wounds.setup(
        "/damage target:party amount:2d6 fire by:a trap",
        "/damage target:Wren amount:9",
        "/undo",
        "/check target:Wren stat:con die:4",
        *["/heal target:Tam amount:1"] * 6,
    )
    log = await wounds.player("/log target:Wren")
    assert log.private
    for text in ("2d6 (6, 6) = 12", "a trap", "undone", "Undid /damage", "typed"):
        assert text.lower() in log.text.lower()
    assert "Tam" not in log
    newest = await wounds.player("/log")
    assert newest.buttons == ["Older"]
    older = await wounds.player.click(newest, "Older")
    assert older.text == (await wounds.player("/log page:2")).text
    assert "a trap" in older.text.lower()
    assert "Nothing is recorded" in await wounds.player("/log page:9")


async def test_a_player_cannot_take_back_an_attack_roll(wounds):
    await wounds.gm("/monster add name:Ogre hp:30")
    miss = await wounds.player("/attack target:Ogre to_hit:0 amount:5", 2)
    await wounds.player.refused((miss, "Undo"), "Only a GM")


async def test_the_gm_is_told_of_every_step_undone_or_redone(wounds):
    await wounds.setup(
        "/monster add name:Ogre hp:30",
        "/monster save target:Ogre",
        "/monster add name:Lurker hp:9 hidden:True",
        "/damage target:Wren amount:3",
    )
    for command in ("/undo steps:3", "/redo steps:3"):
        said = await wounds.gm(command)
        to_the_gm = " ".join(each.text for each in (said, *said.followups) if each.private)
        assert all(step in to_the_gm for step in ("/monster save", "/monster add", "Lurker", "/damage"))
        assert "/monster" not in wounds.public()[-1]
    assert list((await wounds.campaign()).templates) == ["Ogre"]


async def test_who_is_a_gm_is_outside_undo(wounds):
    await wounds.gm("/campaign gm", user=wounds.other)
    hit = await wounds.gm("/damage target:Wren amount:3")
    removed = await wounds.gm("/campaign gm remove:True", user=wounds.other)
    await wounds.gm.click(hit, "Undo")
    await wounds.has("Wren", hp=20)
    await wounds.other.refused("/campaign export", "Only a GM")
    await wounds.other.refused((removed, "Undo"), "Only a GM")
    await wounds.gm.click(removed, "Undo")
    await wounds.gm("/redo")
    await wounds.has("Wren", hp=17)
    assert (await wounds.campaign()).gm_users == [wounds.gm.id, wounds.other.id]


async def test_the_only_gm_is_warned_before_erasing_their_data(wounds):
    offer = await wounds.gm.click(await wounds.gm("/privacy"), "Erase my data")
    assert "only GM" in offer
    await wounds.gm("/campaign gm", user=wounds.other)
    assert "only GM" not in await wounds.gm.click(await wounds.gm("/privacy"), "Erase my data")


async def test_saving_over_a_template_says_so_and_can_be_undone(wounds):
    first = await wounds.setup("/monster add name:Ogre hp:30", "/monster save target:Ogre")
    second = await wounds.setup("/monster add name:Imp hp:3", "/monster save target:Imp name:ogre")
    assert ("replaced" in first, "replaced" in second) == (False, True)
    assert [saved.hp for saved in (await wounds.campaign()).templates.values()] == [3]
    await wounds.gm.click(second, "Undo")
    assert [saved.hp for saved in (await wounds.campaign()).templates.values()] == [30]
