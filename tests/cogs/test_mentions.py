"""What people type with @, # and emoji reaches the bot as codes that hold ids."""

import pytest

ID = 412345678901234567
EMOJI = f"<a:skull_1:{ID}>"


def at(person):
    return f"<@{person.id}>"


async def exported(table):
    return (await (await table.gm("/campaign export")).file())[1].decode()


async def test_a_mention_means_that_players_character_in_any_option(fight):
    wren, tam = at(fight.player), at(fight.other)
    await fight.gm("/damage amount:3", target=f"{wren} <@!{fight.other.id}> ")
    await fight.has("Wren", hp=17)
    await fight.has("Tam", hp=17)
    given = await fight.gm("/condition add target:Ogre condition:prone", until=f"end of {tam}'s turn")
    assert "Tam's" in given
    await fight.gm("/warwound add target:Tam warwound:left hand", by=wren, telling=f"{wren} slipped {EMOJI}")
    assert "Wren slipped :skull_1:" in await fight.gm("/saga target:Tam")
    text = await exported(fight)
    assert [text.count(str(each)) for each in (fight.player.id, fight.other.id, ID)] == [1, 1, 0]


async def test_a_form_is_read_the_same_way(table):
    opening = await table.gm("/campaign start", name=f"On a </roll:{ID}>")
    assert (await table.campaign()).name == "On a /roll"
    form = await table.player.click(opening, "New character")
    await table.player.refused(form, "has none in play", name=at(table.other), hp="9")
    await table.player.fill(await table.player.click(opening, "New character"), name=f"Wren {EMOJI}", hp="9")
    assert await table.names() == ["Wren :skull_1:"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [(f"<@{ID}>", "has none in play"), (f"<@&{ID}>", "of a role"), (f"<#{ID}>", "of a channel")],
)
async def test_a_mention_that_names_no_character_is_refused(wounds, code, cause):
    said = await wounds.gm.refused("/damage target:Wren amount:1", cause, by=f"the {code}")
    assert str(ID) not in said


async def test_of_several_characters_it_means_the_usual_one(wounds):
    await wounds.setup("/character create name:Pip hp:9", "/character create name:Moss hp:9")
    for name in ("Pip", "Moss"):
        await wounds.gm("/character edit", target=name, player=wounds.admin)
    await wounds.gm.refused("/damage amount:1", "plays Pip and Moss", target=at(wounds.admin))
    await wounds.admin("/character use target:Moss")
    await wounds.gm("/damage amount:1", target=at(wounds.admin))
    await wounds.has("Moss", hp=8)


async def test_with_no_campaign_a_mention_starts_none(table):
    await table.gm.refused("/campaign start", "has none in play", name=at(table.player))


async def test_suggestions_follow_a_mention_in_another_option(wounds):
    await wounds.gm("/condition add target:Tam condition:prone")
    suggested = await wounds.gm.suggestions(f"/condition remove target:{at(wounds.other)}", "condition")
    assert [each.lower() for each in suggested] == ["prone"]
    assert not await wounds.gm.suggestions("/damage", "target", f"<@&{ID}>")
