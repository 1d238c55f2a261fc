"""What the first release stored opens whole."""

import json
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from bot.dice.expressions import Roll
from bot.dice.working import working
from bot.model import events as e
from bot.model import integrity
from bot.model.durations import Duration
from bot.model.fields import CreatureRef
from bot.model.modifiers import Term
from bot.model.stories import Telling
from bot.model.strikes import Part
from bot.storage import log, parts
from bot.storage.older.format1 import rolls
from bot.storage.older.format1.cast import Cast
from bot.storage.older.format1.tellings import telling
from bot.views.wording.tellings import told
from tests.storage.exports.files import (
    FOLDER,
    PAIRS,
    imported,
    migrated,
    named,
    old_database,
    old_export,
    upgrade,
)

DATABASES = [database for database, _ in PAIRS]
PLAIN_FIELDS = ("name", "full_hp", "hp", "temp", "wounds", "scars", "strain", "blood_loss", "choice", "order")


def words(telling, bearer):
    return told(telling, bearer.who, lambda who: who)


def event(number, kind):
    """The first event of this kind in an entry of the names-and-rolls fixture."""
    return next(each for each in migrated("names-and-rolls").entries[number - 1].events if type(each) is kind)


def test_every_sheet_keeps_its_numbers_and_words():
    expected, campaign = json.loads((FOLDER / "expected.json").read_bytes()), migrated("warwounds").campaign
    assert (campaign.name, campaign.clock, list(campaign.gms)) == ("Troll Bridge", 1501, expected["gms"])
    assert campaign.warwound_table.minor == {"Gold tooth": ("{name} smiles at {blow}.",)}
    pairs = [(campaign.creatures[int(key)], old) for key, old in expected["creatures"].items()]
    for new, old in [*pairs, (campaign.templates["Troll"], expected["templates"]["Troll"])]:
        for field in old.keys() & set(new.__struct_fields__):
            if not isinstance(old[field], list | dict) and field not in ("temp_until", "last_attack"):
                assert getattr(new, field) == old[field], field
        for stat in ("level", "lif", "sdf", "con", "resilience", "initiative", "hv_bonus", "speed"):
            assert new.stat(stat) == old[stat]
        assert (new.stats.get("stamina"), new.stamina or 0) == (old["full_stamina"], old["stamina"])
        assert [(c.id, c.kind, c.count) for c in new.checks] == [
            (c["id"], c["kind"], c["count"]) for c in old["checks"]
        ]
        for field in ("warwounds", "injuries", "marks"):
            assert [words(held.telling, new) for held in getattr(new, field)] == [
                held["telling"] for held in old[field]
            ]
    (hand,) = named(campaign, "Wren").warwounds
    (fitting,) = hand.fittings
    assert (hand.title, hand.note, fitting.replacement) == ("Lost left hand", "No shield", "clockwork")
    assert (
        words(fitting.telling, named(campaign, "Wren"))
        == expected["creatures"]["3"]["warwounds"][0]["fitting"]
    )
    assert named(campaign, "Tam").temp_until == Duration("rounds", ends_at=1505)
    assert [(blow.by.id, blow.wounds) for blow in named(campaign, "Wren").blows] == [(8, 7)]


def test_a_fight_goes_on_in_the_same_order():
    campaign = migrated("names-and-rolls").campaign
    fight = campaign.fight
    assert [c.name for c in campaign.fighters] == [
        "Wren",
        "Tam",
        "Wren the Elder",
        "Grukk Ironhand",
        "Goblin 2",
    ]
    assert [c.name for c in campaign.actors] == ["Tam"]
    assert fight.came_up == {named(campaign, "Wren").id: fight.id, named(campaign, "Tam").id: fight.turn}


@pytest.mark.parametrize("redo", [False, True])
@pytest.mark.parametrize("name", DATABASES)
def test_undo_and_redo_pass_through_the_old_states_and_back(name, redo):
    with closing(old_database(name)) as db:
        old = {part: json.loads(text) for part, text in db.execute("SELECT name, json FROM parts")}
        patches = {
            number: json.loads(patch) for number, patch in db.execute("SELECT number, patch FROM steps")
        }
    earlier = migrated(name).campaign
    walked = list(migrated(name).walk(redo=redo))
    assert walked
    for number, state, back in walked:
        old |= patches[number]
        sheets = {sheet["id"]: sheet for part, sheet in old.items() if part.startswith("creature ") and sheet}
        assert (state.creatures.keys(), state.clock) == (sheets.keys(), old["clock"])
        for key, creature in state.creatures.items():
            for field in PLAIN_FIELDS:
                assert (getattr(creature, field) or 0) == sheets[key].get(field, 0)
        assert not list(integrity.faults(state))
        assert parts.take_step(state, back)[0] == earlier
        earlier = state


def test_a_step_that_only_changed_the_gms_is_dropped():
    found = migrated("names-and-rolls")
    assert event(36, e.GmChanged).added
    assert list(found.undo)[:3] == [38, 37, 35]
    assert {state.gms for _, state, _ in found.walk(redo=False)} == {found.campaign.gms}


@pytest.mark.parametrize(("database", "export"), PAIRS)
def test_an_export_and_its_database_convert_alike(database, export):
    campaign, rows = imported(old_export(export))
    assert campaign == migrated(database).campaign
    assert rows == [log.row_of(entry) for entry in migrated(database).entries]


def test_the_public_columns_go_and_a_half_erased_campaign_is_no_obstacle():
    with closing(old_database("warwounds")) as db:
        db.executescript("UPDATE campaigns SET channel = NULL; DELETE FROM parts")
        upgrade(db)
        assert not db.execute("SELECT * FROM parts").fetchall()
        for table in ("log", "mentions"):
            assert "public" not in [row[1] for row in db.execute(f"PRAGMA table_info({table})")]


def test_who_was_seen_renamed_or_removed_follows_undo_and_redo():
    found = migrated("names-and-rolls")
    now = found.campaign
    before = {number: state for number, state, _ in found.walk(redo=False)}
    after = {number: state for number, state, _ in found.walk(redo=True)}
    assert named(now, "Shade").introduced
    assert [named(state, "Lurker").introduced for state in (now, after[39])] == [False, True]
    assert (named(now, "Grukk Ironhand").renamed, named(before[18], "Grukk").renamed) == (True, False)
    assert [(who.name, who.sight, who.monster) for who in now.last_known.values()] == [
        ("Spy", "hidden", True)
    ]
    assert (before[17].last_known, before[16].last_known) == (now.last_known, {})
    assert [who.name for who in after[40].last_known.values()] == ["Spy", "Grukk Ironhand"]


def test_a_rename_follows_the_bearer_and_the_dealer_but_not_a_longer_name():
    campaign = migrated("names-and-rolls").campaign
    wren, elder = named(campaign, "Wren"), named(campaign, "Wren the Elder")
    hand, arm = wren.warwounds[0].telling, elder.warwounds[0].telling
    assert words(hand, replace(wren, name="Ash")).startswith(
        "Wren the Elder's blow costs Ash the right hand."
    )
    assert (hand.blow.by.id, hand.template[:10]) == (elder.id, "{dealer}'s")
    assert words(arm, elder).startswith("Grukk's blow takes Wren the Elder's left arm.")
    assert arm.blow.by.id == named(campaign, "Grukk Ironhand").id


def test_a_dealer_is_the_creature_that_had_the_name_then():
    tam = named(migrated("names-and-rolls").campaign, "Tam")
    leg, hairs = tam.warwounds
    assert leg.telling.blow.by == event(5, e.Added).who != event(20, e.Added).who
    assert leg.telling.blow.by.monster
    assert words(leg.telling, tam).startswith("Goblin 1's blow takes Tam's left leg")
    assert (leg.place, hairs.place) == ("left leg", "head")
    assert "after {name}'s blow, a streak of Tam's" in words(hairs.telling, tam).replace("\u2060", "")


@pytest.mark.parametrize(
    ("name", "text", "template"),
    [
        ("Al", "Also, Al and Hal fall.", "Also, {name} and Hal fall."),
        ("Goblin", "Goblin 2 trips Goblin.", "Goblin 2 trips {name}."),
        ("Troll", "Old Troll's fire finds Troll.", "Old Troll's fire finds {name}."),
        ("(Bo)", "(Bo) limps.", "{name} limps."),
        ("A", "A " * 1_000, "A " * 1_000),
    ],
    ids=range(5),
)
def test_only_the_bearers_own_name_becomes_a_placeholder(name, text, template):
    cast = Cast(frozenset({"troll"}))
    cast.sighted({"id": 2, "name": "Old Troll", "monster": True})
    assert msgspec.convert(telling(cast, text, {"id": 1, "name": name}), Telling).template == template


def test_sentences_in_the_log_become_facts():
    tam, wren = (named(migrated("names-and-rolls").campaign, name).who for name in ("Tam", "Wren"))
    thrown = event(21, e.DamageRolled)
    ((roll, types),) = thrown.rolls
    assert (thrown.who, roll.total, types) == (tam, 23, ("fire",))
    assert working(roll) == "4d6kh3 (6, 5, 3; dropped 2) + 9"
    assert event(21, e.Counted) == e.Counted(tam, "wounds", 0, 3, "past zero")
    assert event(22, e.CheckRolled) == e.CheckRolled(
        tam,
        "recovery",
        "lif",
        20,
        (Term(), Term("wounds", -3)),
        10,
        "passed",
        (Roll(20, "1d20", (20,)),),
        by=wren,
    )
    assert event(22, e.Counted) == e.Counted(tam, "wounds", 3, 0, "recovered", roll=Roll(6, "1d6", (6,)))
    assert event(23, e.TempGranted).until == Duration("rounds", 3)
    assert event(24, e.TempGranted) == e.TempGranted(wren, Roll(2), kept=7)
    assert event(25, e.Edited).changes[:3] == (("level", 1, 3), ("hit_die", 6, 8), ("stamina", None, 4))
    assert event(27, e.CheckRolled).rolls == (Roll(9, "3d6kh2", (5, 4, 1)),)
    assert event(28, e.SettingChanged) == e.SettingChanged("pings", True, False)
    assert event(29, e.SettingChanged).new == ("fire", "cold")
    assert (event(31, e.Hit).body, event(31, e.Hit).parts) == (True, (Part(8),))
    assert event(33, e.Afflicted) == e.Afflicted(tam, (Part(1, ("bleed",)),), 1)
    assert working(event(34, e.Healed).roll) == "HV 3 + 1"
    assert event(34, e.EffectsEnded).kind == "bleed"
    assert ([r.faces for r in event(14, e.Scarred).rolls], event(14, e.Scarred).major_at) == (
        [(90,), (3,)],
        10,
    )
    assert event(41, e.Reverted).seen == (
        CreatureRef(event(6, e.Added).who.id, "Grukk Ironhand", "seen", True),
    )


@pytest.mark.parametrize(
    ("total", "text"),
    [
        (10, "2d6 (3, 4) + 3"),
        (4, "1d20 (7) − 3"),
        (12, "4d6kh3 (6, 4, 2; dropped 1)"),
        (20, "2 × HV 8 + 1d6 (4)"),
        (8, "HV 8"),
        (3, "(1d4 (2) + 1) × (2) ÷ 2"),
        (7, "7"),
    ],
)
def test_a_released_working_reads_the_same(total, text):
    result = msgspec.convert(rolls.roll(total, text), Roll)
    assert (result.total, working(result)) == (total, text)
    assert rolls.total_of(text) == total


@pytest.mark.parametrize(
    "text", ["", "d100 (40), major at 10 or less; d10 (3)", "2d6 (3)", "1d6 (0)", "(" * 99]
)
def test_other_released_text_leaves_the_total(text):
    assert rolls.roll(5, text) == {"total": 5}
