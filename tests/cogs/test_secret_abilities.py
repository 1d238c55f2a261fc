"""A monster's abilities are the GM's until the players have seen them used."""

import pytest


@pytest.fixture
async def ogres_turn(wounds):
    await wounds.setup(
        "/monster add name:Ogre hp:431 initiative:50 armour:17",
        "/ability add target:Ogre name:Club to_hit:6 amount:4 bludgeoning",
        "/ability add target:Ogre name:Gaze save:con 14 rider:stunned",
        "/monster add name:Lurker hp:50 hidden:True",
        "/fight start",
    )
    return wounds


async def known_abilities(table):
    said = [await table.player(line) for line in ("/sheet target:Ogre", "/fight show", "/log")]
    offered = await table.player.suggestions("/attack by:Ogre", "with")
    offered += await table.player.suggestions("/ability remove target:Ogre", "name")
    everything = f"{said} {table.public()} {offered}"
    return [name for name in ("Club", "Gaze") if name in everything]


async def test_an_attack_shows_its_name_and_working_and_no_other_ability(ogres_turn):
    assert await known_abilities(ogres_turn) == []
    assert "+ 6 = 18" in await ogres_turn.gm("/attack target:Wren with:Club", 12)
    assert await known_abilities(ogres_turn) == ["Club"]


async def test_an_attack_on_a_seen_monster_does_not_show_its_armour(ogres_turn):
    attack = await ogres_turn.player("/attack target:Ogre to_hit:2 amount:3", 12)
    assert "= 14" in attack
    assert "17" not in attack
    assert "17" in await ogres_turn.gm.click(attack, "GM view")


async def test_an_ability_used_on_a_hidden_creature_has_not_been_seen(ogres_turn):
    await ogres_turn.setup("/attack target:Lurker by:Ogre with:Club")
    assert await known_abilities(ogres_turn) == []


async def test_a_hidden_attackers_ability_shows_only_its_damage(ogres_turn):
    await ogres_turn.setup(
        "/ability add target:Lurker name:Sting to_hit:9 amount:5 # lurker venom times:4",
        "/character edit target:Wren current_hp:0 lif:-50",
        "/attack target:Wren by:Lurker",
    )
    await ogres_turn.has("Wren", mostly_dead=True)
    told = ogres_turn.public()[-1].text.lower()
    assert "5 damage" in told
    assert not [word for word in ("sting", "venom", "+ 9", "left") if word in told]


@pytest.mark.parametrize(
    "outcome", ["amount:1 heals:True rider:fast healing 7", "rider:cursed; 7 cold modifies:dex +7"]
)
async def test_what_a_hidden_creature_gives_a_monster_was_not_seen_given(ogres_turn, outcome):
    await ogres_turn.setup(
        f"/ability add target:Lurker name:Boon {outcome} until:77 rounds",
        "/use ability:Boon target:Ogre by:Lurker",
    )
    said = [await ogres_turn.player(line) for line in ("/sheet target:Ogre", "/fight show")]
    assert "7" not in f"{said} {ogres_turn.public()}"


async def test_an_immunity_is_named_to_the_gm_alone(ogres_turn):
    await ogres_turn.setup("/defence add target:Ogre kind:immunity type:stunned")
    said = await ogres_turn.player("/condition add target:Ogre condition:stunned")
    assert said.heading == "Ogre is not Stunned"
    assert "immune" in await ogres_turn.gm.click(said, "GM view")


async def test_what_is_given_to_a_hidden_creature_was_not_seen_given(ogres_turn):
    await ogres_turn.setup(
        "/ability add target:Ogre name:Boon rider:lucky; bleed 7 modifies:dex +7 until:77 rounds",
        "/use ability:Boon target:Lurker by:Ogre",
        "/monster reveal target:Lurker",
    )
    said = [await ogres_turn.player(line) for line in ("/sheet target:Lurker", "/fight show")]
    assert "Lucky" in said[0]
    assert "7" not in str(said)


@pytest.mark.parametrize("cost", [5, 99])
async def test_a_player_neither_burns_nor_learns_a_seen_monsters_stamina(fight, cost):
    await fight.setup(
        "/stat target:Ogre stat:stamina value:7",
        "/ability add target:Wren name:Jab amount:1",
        f"/ability add target:Wren name:Flurry makes:2 Jab cost:{cost} target stamina",
        f"/ability add target:Wren name:Mend amount:1 heals:True cost:{cost} target stamina",
        f"/ability add target:Wren name:Drain amount:9 cost:{cost} target stamina",
        f"/ability add target:Wren name:Leech amount:9 on:hit cost:{cost} target stamina",
    )
    for line in (
        "/use ability:Flurry target:Ogre",
        "/attack target:Ogre with:Flurry",
        "/use ability:Jab, Mend target:Ogre",
        "/use ability:Drain target:Ogre",
        "/attack target:Ogre with:Jab, Leech",
    ):
        await fight.player.refused(line, "Only a GM can burn")
    await fight.player("/next auto:True")
    await fight.has("Ogre", hp=29, stamina=7)


async def test_a_players_auto_does_not_burn_a_seen_allys_stamina(fight):
    await fight.setup(
        "/monster add name:Dog hp:20 side:ally stamina:3 initiative:-20",
        "/damage target:Dog amount:15",
        "/ability add target:Wren name:Mend amount:9 heals:True cost:1 target stamina",
    )
    await fight.player("/next auto:True")
    await fight.has("Dog", hp=5, stamina=3)
