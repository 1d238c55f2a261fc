"""Whatever is in a file, it is refused with a reason, or all of it can be shown and played."""

import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bot import tables
from bot.actions.abilities import attacks
from bot.actions.fight import characters, fights, monsters, turns
from bot.actions.forecast import odds
from bot.actions.harm import conditions, damage, healing
from bot.actions.request import Caller, Request
from bot.actions.rolls import checks
from bot.actions.rulesets import injuries, recovery
from bot.actions.stories import warwounds
from bot.actions.time import exertion
from bot.base.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.events import Entry
from bot.queries import lookups
from bot.rules.draft import Draft
from bot.service.random_dice import RandomDice
from bot.storage import log, parts
from bot.storage.exports import characters as character_files
from bot.tables import custom
from bot.views import fitting, reply
from bot.views.cards import history, session, turn
from bot.views.visibility.redaction import Audience
from tests.storage.exports.files import imported

FIXTURES = Path(__file__).parents[1] / "fixtures"
OLD, NEW = (FIXTURES / "format-1", FIXTURES / "format-2")
GM, PLAYER = 1, 2
# Most are the right type for some field, so that the file gets in and is played.
ODD_VALUES = [
    None, True, False, 0, 1, 2, 3, 5, 7, -1, 1000, 10**7, 2**37, 2**53, "", " ", "\n", "*", "{", "{name}",
    "dead", "hidden", "mend", "injury", "injuries", "left arm", "bleed", "blood loss", "save", "rounds",
    "x" * 30, "*" * 2_500, [], {}, [1], [0, 0],
]  # fmt: skip
ACTIONS = [
    lambda r: damage.damage(r, "all", "2d6 fire"),
    lambda r: attacks.attack(r, "Wren", "all", "monsters"),
    lambda r: attacks.attack(r, "monsters", None, "Wren"),
    lambda r: healing.heal(r, "all", "hv"),
    lambda r: checks.check(r, "all", every=True),
    lambda r: recovery.choose(r, "Tam", scar=True),
    lambda r: recovery.recover(r, "Wren"),
    lambda r: conditions.remove(r, "all", "dead"),
    lambda r: exertion.rest(r, long=True),
    lambda r: exertion.pass_time(r, 2, "days"),
    lambda r: exertion.pass_time(r, 20, "rounds"),
    lambda r: exertion.spend_downtime(r, 2),
    lambda r: monsters.add(r, "Troll"),
    lambda r: monsters.reveal(r, "Ambush"),
    lambda r: warwounds.roll(r, "Wren"),
    lambda r: warwounds.fit(r, "Wren", "iron"),
    lambda r: injuries.treat(r, "Tam"),
    turns.next_turn,
    fights.end,
]


def places(node, path=()):
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield (*path, key)
            yield from places(child, (*path, key))


def with_odd_values(content):
    def edited(edits):
        document = json.loads(content)
        for (*parents, key), value in sorted(edits, key=lambda edit: -len(edit[0])):
            node = document
            for parent in parents:
                node = node[parent]
            node[key] = value
        return json.dumps(document).encode()

    edit = st.tuples(st.sampled_from(list(places(json.loads(content)))), st.sampled_from(ODD_VALUES))
    return st.lists(edit, min_size=1, max_size=2).map(edited)


def views_of(campaign, entries):
    for user in (GM, PLAYER):
        caller, audience = Caller(campaign, user), Audience(campaign, gm=user == GM)
        yield from (lookups.party(caller), lookups.settings(caller), lookups.saga_of(caller, "party"))
        for creature in filter(caller.sees, campaign.creatures.values()):
            yield lookups.sheet_of(caller, creature.id, private=False)
            yield lookups.saga_of(caller, creature.id)
        if campaign.fight:
            yield turn.tracker(audience, campaign.fight)
        shares = [(entry, shown) for entry in entries if (shown := history.share_of(audience, entry, None))]
        for first in range(0, len(shares), history.PAGE):
            yield history.page(audience, shares[first:], None, 1)
        notable = [event for entry in entries for event in entry.events if session.is_notable(event)]
        yield session.recap(audience, audience.visible(notable), 1)
    yield lookups.monster_list(Caller(campaign, GM))


def performed(campaign, action):
    request = Request(Draft(campaign, RandomDice(0), tables.narration(), 0), GM)
    request.perform(action)
    parts.require_loadable(request.campaign, parts.between(campaign, request.campaign).patch)
    return request.campaign, Entry(1, 0, request.seat, "any", tuple(request.draft.events))


def replies_in(campaign):
    for action in ACTIONS:
        with suppress(Refusal):
            after, entry = performed(campaign, action)
            log.ENTRIES.decode(log.row_of(entry).json)
            for audience in (Audience(after, gm=True), Audience(after, gm=False)):
                if shown := audience.visible(entry.events):
                    yield reply.render(audience, shown, entry, [])


def shows_and_plays(campaign, entries=()):
    campaign.gms = (campaign.seat_for(GM),)
    for message in (*views_of(campaign, entries), *replies_in(campaign)):
        texts = [block for block in fitting.fit(message).blocks if isinstance(block, str)]
        assert 0 < sum(map(fitting.length, texts)) <= fitting.TEXT_LENGTH
    with suppress(Refusal):
        odds.answer(Caller(campaign, GM), tables.narration(), odds.Question("Wren", "1d4"))


def is_refused_or_plays(content):
    try:
        campaign, rows = imported(content)
    except Refusal:
        return
    shows_and_plays(campaign, [log.entry_of(row.json, row.undone) for row in rows])


def spelled_out_in(folder):
    """Every field is written, and so can be spoiled. The log is left out, which makes it quick."""
    file = json.loads((folder / "export.json").read_bytes())
    return json.dumps(file | {"campaign": json.loads((folder / "expected.json").read_bytes()), "log": []})


EXPORTS = [(folder / "export.json").read_bytes() for folder in (OLD, NEW)]
fewer = settings(max_examples=settings().max_examples // 4)


def test_the_unspoiled_files_get_in():
    for content in (spelled_out_in(OLD).encode(), spelled_out_in(NEW).encode()):
        campaign, _ = imported(content)
        campaign.gms = (campaign.seat_for(GM),)
        assert len(list(replies_in(campaign))) > len(ACTIONS)


@given(with_odd_values(spelled_out_in(OLD)) | with_odd_values(spelled_out_in(NEW)))
def test_a_campaign_with_odd_values(content):
    is_refused_or_plays(content)


@fewer
@given(st.one_of(*map(with_odd_values, EXPORTS)))
def test_a_log_with_odd_values(content):
    is_refused_or_plays(content)


@given(with_odd_values((NEW / "character.json").read_bytes()))
def test_a_character_with_odd_values(content):
    try:
        home = Campaign("Home", seats={GM: 1}, gms=(1,), next_id=2)
        campaign, _ = performed(home, lambda r: characters.bring_in(r, [character_files.read(content)]))
    except Refusal:
        return
    shows_and_plays(campaign)


def spliced(original):
    cuts = st.tuples(st.integers(0, len(original)), st.integers(0, 9), st.binary(max_size=4))
    return cuts.map(lambda cut: original[: cut[0]] + cut[2] + original[cut[0] + cut[1] :])


@fewer
@given(st.one_of(*map(spliced, EXPORTS)))
def test_an_export_with_damaged_bytes(content):
    is_refused_or_plays(content)


@fewer
@given(spliced(tables.source("warwounds")))
def test_a_warwound_table_with_damaged_bytes(content):
    try:
        table = custom.read(content)
    except Refusal:
        return
    assert tables.narration().under(custom.read(custom.write(table))) == tables.narration().under(table)
