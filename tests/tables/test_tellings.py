import pytest

from bot import tables
from bot.model.fields import CreatureRef
from bot.model.stories import Battle, Blow, Telling
from bot.views.wording.tellings import battle_name, called, told

WREN = CreatureRef(1, "Wren")


def monster(name):
    return CreatureRef(2, name, monster=True)


def unchanged(who):
    return who


def tell(template, bearer=WREN, **facts):
    return told(Telling(template, Blow(**facts), "left arm"), bearer, unchanged)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Troll", "the troll"),
        ("Giant Spider", "the giant spider"),
        ("Bandit Captain", "the bandit captain"),
        ("Thayan Wizard", "the Thayan wizard"),
        ("Cultist of Orcus", "the cultist of Orcus"),
        ("Goblin 3", "a goblin"),
        ("Ogre 12", "an ogre"),
        ("Unicorn 2", "a unicorn"),
        ("Xvart 2", "a xvart"),
        ("The Butcher", "the Butcher"),
        ("Strahd", "Strahd"),
        ("Grub the Troll", "Grub the Troll"),
        ("Lady Spider", "Lady Spider"),
        ("Strahd's Wolf", "Strahd's Wolf"),
        ("47", "47"),
        ("Troll King", "the Troll King"),
        ("The Troll King", "the Troll King"),
        ("The Black Knight", "the Black Knight"),
    ],
)
def test_a_monster_is_called_by_its_name_or_its_kind(name, said):
    assert called(monster(name)) == said


@pytest.mark.parametrize("is_monster", [False, True])
@pytest.mark.parametrize("name", ["Raven", "Troll King", "Goblin 3", "Stone", "de Vries", "The Fox", "imp"])
def test_a_creature_of_another_campaign_is_worded_as_it_was_at_home(name, is_monster):
    def story(who):
        facts = {"by": who, "saviour": who, "battle": Battle(foe=who)}
        return tell("{blow}, {dealer}, {saviour}, {fight}", **facts), tables.narration().harm_of(Blow(who))

    assert story(CreatureRef(0, name, monster=is_monster, foreign=True)) == story(
        CreatureRef(2, name, monster=is_monster)
    )


def test_a_character_keeps_any_name():
    assert [called(CreatureRef(1, name)) for name in ("Wolf", "Unit 7")] == ["Wolf", "Unit 7"]


@pytest.mark.parametrize(
    ("by", "ability", "kind", "said"),
    [
        (None, "", "", "the blow"),
        (None, "", "fire", "the fire"),
        (None, "", "void", "the blow"),
        (monster("Troll"), "Claws", "slashing", "the troll's claw"),
        (monster("Goblin 3"), "Heavy Crossbow", "piercing", "a goblin's crossbow bolt"),
        (monster("Giant Spider"), "Bite", "poison", "the giant spider's poison"),
        (monster("Dragon"), "Fire Breath (Recharge 5-6)", "fire", "the dragon's fire breath"),
        (monster("Ogre"), "Multiattack", "bludgeoning", "the ogre's club"),
        (monster("Wolf"), "", "piercing", "the wolf's bite"),
        (monster("Fen Wolf 2"), "", "", "a fen wolf's bite"),
        (monster("Wolf"), "", "fire", "the wolf's fire"),
        (monster("Wolf"), "", "bludgeoning", "the wolf's attack"),
        (monster("Goblin"), "", "piercing", "the goblin's spear"),
        (monster("Goblin Archer"), "", "piercing", "the goblin archer's arrow"),
        (CreatureRef(1, "Wolf"), "", "piercing", "Wolf's attack"),
        (monster("Fire Cultist"), "", "fire", "the fire"),
        (WREN, "Shield bash", "bludgeoning", "Wren's shield"),
        (WREN, "Shield bash", "radiant bludgeoning", "Wren's blazing light"),
        (monster("Wight"), "Black sword", "necrotic slashing", "the wight's withering magic"),
        (CreatureRef(0, "wolves"), "", "", "the bite from the wolves"),
        (WREN, "Grave bolt", "entropic", "Wren's grave bolt"),
        (CreatureRef(0, "grukk"), "axe", "", "grukk's axe"),
        (CreatureRef(0, "james"), "", "", "james's attack"),
        (CreatureRef(0, "orcs"), "", "", "the blade from the orcs"),
        (CreatureRef(0, "the innkeeper"), "", "", "the innkeeper's attack"),
        (CreatureRef(0, "the Black Knight"), "", "slashing", "the Black Knight's blade"),
        (None, "", "piercing", "the blow"),
        (monster("Wraith"), "Touch", "necrotic", "the wraith's touch"),
        (CreatureRef(0, "a fall"), "", "", "the fall"),
        (WREN, "Rusty Axe +1", "", "Wren's rusty axe"),
        (WREN, "Orla's Ray of Frost", "cold", "Wren's Ray of Frost"),
        (WREN, "Burning Hands", "fire", "Wren's fire"),
        (CreatureRef(0, "a falling crate"), "", "bludgeoning", "the falling crate"),
        (CreatureRef(0, "Spike Trap"), "", "", "the spike trap"),
        (CreatureRef(0, "Falling rocks"), "", "", "the blow from the falling rocks"),
        (CreatureRef(0, "an orc"), "", "slashing", "an orc's blade"),
        (CreatureRef(0, "Strahd"), "", "", "Strahd's attack"),
        (CreatureRef(0, "Something"), "", "fire", "the fire from nowhere"),
    ],
)
def test_a_blow_is_named_by_what_is_known(by, ability, kind, said):
    assert tell("after {blow}", by=by, ability=ability, types=tuple(kind.split())) == f"after {said}"


@pytest.mark.parametrize(
    ("battle", "name", "said"),
    [
        (None, "", "the fight"),
        (Battle(1), "", "the fight"),
        (Battle(1, "Red Ford", monster("Troll")), "Red Ford", "Red Ford"),
        (Battle(1, "Siege of Harrow"), "Siege of Harrow", "the Siege of Harrow"),
        (Battle(1, "The Mill"), "The Mill", "the Mill"),
        (Battle(1, foe=monster("Troll")), "the fight with the troll", "the fight with the troll"),
        (Battle(1, foe=monster("Wolf 2")), "the fight with the wolves", "the fight with the wolves"),
        (Battle(1, foe=CreatureRef(1, "Unit 7")), "the fight with Unit 7", "the fight with Unit 7"),
    ],
)
def test_a_fight_is_known_by_its_name_or_its_foe(battle, name, said):
    assert battle_name(battle, unchanged) == name
    assert tell("since {fight}", battle=battle) == f"since {said}"


@pytest.mark.parametrize(
    ("name", "several"),
    [
        ("Rat", "rats"),
        ("Cultist of Orcus", "cultists of Orcus"),
        ("Harpy", "harpies"),
        ("Lich", "liches"),
        ("Matriarch", "matriarchs"),
        ("Remorhaz", "remorhazes"),
        ("Boss", "bosses"),
        ("Cyclops", "cyclopses"),
        ("Human", "humans"),
        ("Guardsman", "guardsmen"),
        ("Giant Mouse", "giant mice"),
        ("Lizardfolk", "lizardfolk"),
        ("Elk", "elk"),
        ("Whelk", "whelks"),
        ("Guards", "guards"),
        ("Wolves", "wolves"),
        ("Men", "men"),
        ("Zorbs", "zorbs"),
    ],
)
def test_a_fight_with_a_numbered_monster_is_with_all_of_its_kind(name, several):
    assert battle_name(Battle(1, foe=monster(f"{name} 1")), unchanged) == f"the fight with the {several}"


def test_a_sentence_starts_with_a_capital():
    text = tell("{name} falls. {name} lies, and {Name} loses the {limb}.", monster("Goblin 3"))
    assert text == "The goblin falls. The goblin lies, and The goblin loses the left arm."


def test_braces_in_a_name_and_unknown_placeholders_stay():
    assert tell("{name} {0} {what} {}", CreatureRef(1, "{blow}")) == "{blow} {0} {what} {}"


def test_everyone_is_told_as_now_known():
    lurker = monster("Lurker")
    blow = Blow(lurker, battle=Battle(1, foe=lurker), saviour=lurker)
    text = told(Telling("{name}, {blow}, {dealer}, {fight}, {saviour}", blow), lurker, lambda _: WREN)
    assert text == "Wren, Wren's attack, Wren, the fight with Wren, Wren"
