"""A large fight by buttons and choices alone, with every tap counted."""

from bot.service.random_dice import RandomDice
from tests.support.simulator import Person, simulated

ROUNDS = 5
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
    choice = await person.click(turn, ability)
    return await (person.choose(choice, targets) if len(targets) > 1 else person.click(choice, targets[0]))


async def play_foes(gm, turn, actors, victim):
    if actors[0].has("stunned"):
        return turn
    targets = PARTY[: len(actors)] if len(actors) > 1 else [victim]
    if seen := [label for label in turn.buttons if label in ("Rend", "Stab", "Strike")]:
        return await use(gm, turn, seen[0], targets)
    return await gm.fill(await gm.click(turn, "Attack"), target=targets)


async def test_five_rounds_take_at_most_three_interactions_a_turn(tmp_path, monkeypatch, record_property):
    async with simulated(tmp_path / "warwounds.db", RandomDice(11)) as table:
        await table.setup(PREP[0])
        players = {name: Person(table, table.guild.add_member(table.env.create_user(name))) for name in PARTY}
        for name, player in players.items():
            await player(f"/character create name:{name} hp:60 armour:14")
        turn = await table.setup(*PREP[1:], "/fight start")

        interactions, turns, answer = [], 0, Person._answer
        monkeypatch.setattr(Person, "_answer", lambda *args: interactions.append(args) or answer(*args))
        monkeypatch.delattr(Person, "__call__")  # nobody types
        story = ""
        while (campaign := await table.campaign()).fight.round <= ROUNDS:
            now, name = campaign.fight.round, campaign.actors[0].name
            person = players.get(name, table.gm)
            if name in players:
                result = await use(person, turn, *PLANS.get((now, name), ("Sword", ["Troll"])))
            else:
                result = await play_foes(person, turn, campaign.actors, PARTY[turns % 5])
            assert not result.private
            turn = await person.click(result, "Next")
            turns, story = turns + 1, f"{story}\n{result.text}\n{turn.text}"

        record_property("interactions", len(interactions))
        assert turns == ROUNDS * 10
        assert len(interactions) <= 3 * turns
        for event in ("Fireball", "Stunned", "ongoing fire", "Mend", "Bite", "Claw", "Stab", "Strike"):
            assert event in story
        assert all(creature.hp < creature.full_hp for creature in campaign.party)
