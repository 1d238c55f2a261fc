async def test_a_whole_evening(table):
    gm, player, other = table.gm, table.player, table.other
    offer = await gm("/party")
    assert offer.private
    await gm.click(offer, "Start: wounds")
    await player("/character create name:Wren hp:12 class:Knave initiative:3")
    await other("/character create name:Tam hp:18 class:Zealot lif:2")
    await gm("/monster add name:Troll hp:4d8", 5, 5, 5, 5)

    turn = await gm("/fight start", 15, 2, 9)
    assert "Round 1: Wren's turn" in turn
    troll = str((await table.creature("Troll")).id)
    hit = await player.submit(await player.click(turn, "Attack"), 4, target=[troll], amount="1d6+2 piercing")
    assert "Troll takes 6 piercing from Wren" in hit
    assert "Troll's turn" in await player.click(turn, "Next")

    drop = await gm("/damage target:Wren amount:2d8+3 slashing by:Troll", 6, 5, 4)
    assert "12/12 → ░░░░░░░░ 0/10" in drop
    assert "Prone" in drop
    down = await gm("/damage target:Wren amount:3 bludgeoning by:Troll", 6)
    assert "Mostly Dead" in down
    turn = await gm("/next")

    await table.restart()
    assert "Wren is revived" in await other.click(down, "Revive", 8)
    await other.submit(
        await other.click(turn, "Heal"), 3, target=[str((await table.creature("Wren")).id)], amount="hv+1d4"
    )
    await table.has("Wren", hp=4, wounds=5, fatigue=1)
    assert "Troll is Dead" in await other("/damage target:Troll amount:14")

    recap = await gm("/fight end")
    assert "Wren was Mostly Dead in round 1" in recap
    assert "Round 1: Troll" in recap
    name, picture = await table.public()[-1].file()
    assert (name, picture[:4]) == ("party-hp.png", b"\x89PNG")

    rest = await gm("/rest kind:long")
    fumble = await player.click(rest, "Recover: Wren", 1)
    telling = "Troll's bludgeoning blow put Wren face down on the ground."
    assert telling in await player.click(fumble, "Warwound", 50, 1)
    await table.restart()
    assert telling in await player("/sheet")
