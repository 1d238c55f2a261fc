import pytest

from bot.rules.warwounds import LIMBS

rule = pytest.mark.rule


@pytest.fixture
async def wounded(wounds):
    await wounds.setup("/damage target:Wren amount:26 by:Ogre type:chopping")
    return wounds


@rule("natural-recovery", "recovery-amount")
async def test_natural_recovery_is_a_life_check_less_the_wounds(wounded):
    assert "25% to pass, 5% to fumble" in await wounded.player("/recover preview:True")
    await wounded.gm("/recover target:Wren", 15)
    await wounded.has("Wren", wounds=6)
    await wounded.gm("/recover target:Wren", 16, 4)
    await wounded.has("Wren", wounds=2, maximum=18, hp=0)


@rule("magical-recovery", "recovery-amount")
async def test_magical_recovery_is_the_healers_check(wounded):
    await wounded.setup("/character edit target:Tam lif:5")
    await wounded.other.refused("/recover target:Wren", "their player")
    await wounded.other("/recover target:Wren healer:Tam amount:9", 11)
    await wounded.has("Wren", wounds=0, maximum=20)


@rule("recovery-limit")
async def test_a_player_has_one_natural_try_a_long_rest(wounded):
    await wounded.player("/recover", 5)
    await wounded.player.refused("/recover", "long /rest")
    await wounded.other("/recover target:Wren healer:Tam", 5)
    await wounded.gm("/recover target:Wren", 5)
    rest = await wounded.gm("/rest kind:long")
    assert "Natural recovery: 25% to pass" in rest
    await wounded.player.click(rest, "Recover: Wren", 5)
    await wounded.gm.refused((rest, "Recover: Wren"), "has had")


@rule("recovery-fumble", "recovery-choice")
async def test_a_fumble_may_scar(wounded):
    said = await wounded.gm("/recover target:Wren", 1)
    await wounded.gm.refused("/recover target:Wren", "first choose")
    await wounded.other.refused((said, "Scar"), "their player")
    assert "Ogre's chopping stroke" in await wounded.player.click(said, "Scar")
    await wounded.has("Wren", scars=1, wounds=5, maximum=14)
    await wounded.player.refused((said, "Warwound"), "no such choice")
    await wounded.gm("/warwound remove target:Wren")
    await wounded.has("Wren", scars=0, warwounds=())


@rule("recovery-fumble", "recovery-choice", "warwound-sources")
async def test_a_fumble_may_leave_a_warwound(wounded):
    await wounded.gm("/recover target:Wren", 1)
    assert "White hairs" in await wounded.player("/recover choose:warwound", 11, 3)
    await wounded.has("Wren", scars=0, wounds=6, choice=0)


@rule("recovery-choice")
async def test_the_last_hit_point_cannot_scar(wounds):
    await wounds.setup("/character edit target:Wren hp:1", "/damage target:Wren amount:2")
    assert (await wounds.player("/recover", 1)).buttons == ["Warwound", "Undo"]
    await wounds.player.refused("/recover choose:scar", "no HP at all")


@rule("warwound-roll", "warwound-sources", "minor-warwounds")
async def test_minor_warwounds_repeat_only_once_all_ten_are_held(injuries):
    for left in range(10, 0, -1):
        await injuries.gm("/warwound roll target:Wren", 11, left)
    await injuries.gm("/warwound roll target:Wren", 100, 10)
    held = (await injuries.creature("Wren")).warwounds
    assert len({warwound.name for warwound in held[:10]}) == 10
    assert held[10].name == held[0].name
    assert held[10].telling != held[0].telling
    await injuries.has("Wren", maximum=20, hp=20)


@rule("warwound-roll")
async def test_a_major_warwound_takes_a_limb_that_is_still_there(wounds):
    for _ in range(4):  # each time the last of those left, so the legs and then the arms
        limbs = len(LIMBS) - 2 * len((await wounds.creature("Wren")).warwounds)
        await wounds.gm("/warwound roll target:Wren", 10, limbs)
    assert [w.limb for w in (await wounds.creature("Wren")).warwounds] == [
        "right leg",
        "left leg",
        "right arm",
        "left arm",
    ]
    assert "minor warwound" in await wounds.gm("/warwound roll target:Wren", 1, 1)
    await wounds.gm.refused("/warwound add target:Wren warwound:left hand", "already lost")
    await wounds.setup("/campaign set setting:major_warwound_percent value:0")
    assert "minor warwound" in await wounds.gm("/warwound roll target:Tam", 1, 1)


@rule("major-warwounds", "replacements")
@pytest.mark.parametrize(
    "replacement",
    [
        "spectral",
        "psionic",
        "clockwork",
        "mandrake",
        *(f"stitch golem {of}" for of in ("flesh", "clay", "stone", "iron")),
    ],
)
async def test_every_replacement_limb(wounds, replacement):
    await wounds.setup("/warwound add target:Wren warwound:left foot note:Speed is 4 by:Troll type:fire")
    await wounds.player(f"/warwound limb target:Wren replacement:{replacement.split()[-1]}")
    sheet = await wounds.player("/sheet")
    (lost,) = (await wounds.creature("Wren")).warwounds
    assert lost.replacement == replacement
    assert "Troll's fire" in lost.telling
    assert all(
        text in sheet for text in (lost.telling, lost.fitting, f"<t:{lost.date}:D>", "Note: Speed is 4")
    )


async def test_a_gm_tells_a_warwound_in_their_own_words(wounds):
    await wounds.player.refused("/warwound add target:Wren warwound:twitch", "Only a GM")
    await wounds.gm.refused("/warwound add target:Wren warwound:Glass eye", "no warwound in the table")
    said = await wounds.gm("/warwound add target:Wren warwound:Glass eye telling:{name} winks {0} times.")
    assert "Wren winks {0} times." in said
    await wounds.setup(
        "/warwound add target:Wren warwound:twi", "/warwound note target:Wren warwound:glass text:No depth"
    )
    sheet = (await wounds.player("/sheet")).text
    assert sheet.index("Glass eye") < sheet.index("No depth") < sheet.index("Twitch")
    await wounds.gm.refused("/warwound remove target:Wren", "Glass eye or Twitch")
