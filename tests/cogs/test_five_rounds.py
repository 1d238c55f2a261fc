"""A large fight by buttons and choices alone, with every tap counted."""

import pytest

from bot.service.random_dice import RandomDice
from tests.support.simulator import Person, simulated

ROUNDS = 5
TURNS = 50  # in each round, five characters, four lone monsters and a mob of four
PREP = [
    "/campaign start",
    "/ability add target:Ash, Bo, Cy, Di, Ed name:Sword to_hit:5 amount:1d8+2 slashing",
    "/ability add target:Ash name:Fireball amount:2d6 fire save:sdf 14",
    "/ability add target:Bo name:Bash amount:1d4 rider:stunned until:end of target's turn",
    "/ability add target:Cy name:Ignite rider:1d6 fire until:2 rounds",
    "/ability add target:Di name:Mend amount:hv+1d6 heals:True",
    "/monster add name:Troll hp:150 armour:13",
    "/ability add target:Troll name:Bite to_hit:6 amount:1d6+3 piercing",
    "/ability add target:Troll name:Claw to_hit:6 amount:1d4+3 slashing times:2",
    "/ability add target:Troll name:Rend makes:Bite, Claw",
    "/monster add name:Goblin hp:25 count:4 mob:True",
    "/ability add target:Goblin 1-4 name:Stab to_hit:3 amount:1d4+1 piercing",
    "/monster add name:Wolf hp:30 count:2",
    "/monster add name:Shaman hp:30",
    "/ability add target:Wolf 1-2, Shaman name:Strike to_hit:4 amount:1d6+1",
]
PARTY = ["Ash", "Bo", "Cy", "Di", "Ed"]
GOBLINS = [f"Goblin {n}" for n in range(1, 5)]
# In which round who does what to whom. On their other turns they use a Sword on the Troll.
PLANS = {
    (1, "Ash"): ("Fireball", [*GOBLINS, "Shaman"]),
    (2, "Bo"): ("Bash", ["Troll"]),
    (2, "Cy"): ("Ignite", ["Troll"]),
    (3, "Di"): ("Mend", ["Ash"]),
}


async def use(person, turn, ability, targets):
    """By the shortest way that the turn's buttons offer."""
    if (aimed := f"{ability} → {', '.join(targets)}") in turn.buttons:
        return await person.click(turn, aimed)
    choice = await person.click(turn, ability)
    return await (person.choose(choice, targets) if len(targets) > 1 else person.click(choice, targets[0]))


@pytest.mark.parametrize("seed", [11, 12, 13])
@pytest.mark.parametrize("monsters", ["gm", "auto"])
async def test_five_rounds_take_at_most_one_and_a_half_interactions_a_turn(
    tmp_path, monkeypatch, record_property, monsters, seed
):
    """Every tap, choice and form counts. With monsters on gm, the GM taps Auto for each run of them."""
    async with simulated(tmp_path / "warwounds.db", RandomDice(seed)) as table:
        await table.setup(PREP[0])
        players = {name: Person(table, table.guild.add_member(table.env.create_user(name))) for name in PARTY}
        for name, player in players.items():
            await player(f"/character create name:{name} hp:60 armour:14")
        await table.setup(*PREP[1:])
        await table.gm(f"/campaign set setting:monsters value:{monsters}")
        turn = await table.setup("/fight start")
        story = turn.text

        interactions, played, answer = [], 0, Person._answer
        monkeypatch.setattr(Person, "_answer", lambda *args: interactions.append(args) or answer(*args))
        monkeypatch.delattr(Person, "__call__")  # nobody types
        while (campaign := await table.campaign()).fight.round <= ROUNDS:
            now, name = campaign.fight.round, campaign.actors[0].name
            if person := players.get(name):
                result = await use(person, turn, *PLANS.get((now, name), ("Sword", ["Troll"])))
                assert not result.private
                turn = await person.click(result, "Next")
                played, story = played + 1, f"{story}\n{result.text}"
            else:
                turn = await table.gm.click(turn, "Auto")
            story += f"\n{turn.text}"

        record_property("interactions", len(interactions))
        assert played == ROUNDS * len(PARTY)
        assert len({c.copy_of if c.mob else c.id for c in campaign.fighters}) * ROUNDS == TURNS
        assert len(interactions) <= 1.5 * TURNS
        for event in ("Fireball", "Stunned", "ongoing fire", "Mend", "Bite", "Claw", "Stab", "Strike"):
            assert event in story
        assert all(creature.hp < creature.full_hp for creature in campaign.party)
