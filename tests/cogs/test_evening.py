async def test_a_whole_evening(table):
    gm, player, other = table.gm, table.player, table.other
    offer = await gm("/party")
    assert offer.private
    await gm.click(offer, "Start: wounds")
    await player("/character create name:Wren hp:12 class:Knave initiative:3")
    await other("/character create name:Tam hp:18 class:Zealot lif:2")
    await gm("/monster add name:Troll hp:4d8", 5, 5, 5, 5)

    turn = await gm("/fight start", 15, 2, 9)
    assert "Wren's turn" in turn
    hit = await player.fill(await player.click(turn, "Attack"), 4, amount="1d6+2 piercing")
    assert "6 piercing" in hit
    await table.has("Troll", hp=14)
    assert "Troll's turn" in await player.click(turn, "Next")

    drop = await gm("/damage target:Wren amount:2d8+3 slashing by:Troll", 6, 5, 4)
    assert "12 → 0/10" in drop
    assert "Prone" in drop
    down = await gm("/damage target:Wren amount:3 bludgeoning by:Troll", 6)
    assert "Mostly Dead" in down
    turn = await gm("/next")

    await table.restart()
    assert "revived" in await other.click(down, "Revive", 8)
    await other.fill(await other.click(turn, "Heal"), 3, target=["Wren"], amount="hv+1d4")
    await table.has("Wren", hp=4, wounds=5, fatigue=1)
    assert "Troll is Dead" in await other("/damage target:Troll amount:14")

    recap = await gm("/fight end")
    assert "Wren was Mostly Dead in round 1" in recap
    assert "Troll died in round 1" in recap
    name, picture = await recap.file()
    assert (name, picture[:4]) == ("party-hp.png", b"\x89PNG")

    rest = await gm("/rest kind:long")
    fumble = await player.click(rest, "Recover: Wren", 1)
    scarred = await player.click(fumble, "Warwound", 50, 1)
    (warwound,) = (await table.creature("Wren")).warwounds
    assert (warwound.telling.blow.by.name, warwound.telling.blow.types) == ("Troll", ("bludgeoning",))
    (telling,) = [line[2:] for line in scarred.text.splitlines() if line.startswith("> ")]
    await table.restart()
    assert telling in await player("/sheet")
