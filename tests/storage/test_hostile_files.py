"""Whatever is in a file, it is refused with a reason, or all of it can be shown and played."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import tables
from bot.actions import (
    checks,
    conditions,
    exertion,
    fights,
    harm,
    injuries,
    monsters,
    odds,
    recovery,
    warwounds,
)
from bot.actions.request import Request
from bot.base.errors import Refusal
from bot.rules.draft import Draft
from bot.service import import_check
from bot.service.game import RandomDice
from bot.storage import exports, parts
from bot.tables import custom
from bot.views import history, lists, notices, reply, sheet, sight
from bot.views.message import MESSAGE_LENGTH, length

EXPORT = (Path(__file__).parents[1] / "fixtures/format-1/export.json").read_bytes()
FULLY_SPELLED = json.loads(EXPORT) | {
    "campaign": json.loads((Path(__file__).parents[1] / "fixtures/format-1/expected.json").read_bytes())
}
ODD_VALUES = [
    None,
    True,
    False,
    0,
    1,
    2,
    3,
    5,
    7,
    -1,
    1000,
    10**7,
    2**37,
    2**53,
    "",
    " ",
    "\n",
    "*",
    "dead",
    "hidden",
]
ODD_VALUES += [
    "mend",
    "injury",
    "injuries",
    "left arm",
    "bleed",
    "blood loss",
    "x" * 30,
    "*" * 2_500,
    [],
    {},
    [1],
    [0, 0],
]
ACTIONS = [
    lambda r: harm.damage(r, "all", "2d6 fire"),
    lambda r: harm.heal(r, "all", "hv"),
    lambda r: checks.check(r, "all", every=True),
    lambda r: recovery.choose(r, "Tam", scar=True),
    lambda r: recovery.recover(r, "Wren"),
    lambda r: conditions.remove(r, "all", "dead"),
    lambda r: exertion.rest(r, long=True),
    lambda r: exertion.pass_time(r, 2, "days"),
    lambda r: exertion.pass_time(r, 20, "rounds"),
    lambda r: monsters.add(r, "Troll"),
    lambda r: monsters.reveal(r, "Ambush"),
    lambda r: warwounds.roll(r, "Wren", None, None, None),
    lambda r: warwounds.fit(r, "Wren", "iron"),
    lambda r: injuries.treat(r, "Tam"),
    fights.next_turn,
    fights.end,
]


def places(node, path=()):
    for key, child in (
        node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    ):
        yield (*path, key)
        yield from places(child, (*path, key))


def shows_and_plays(content):
    try:
        list(import_check.lines(content, compressed=False))
    except Refusal:
        return
    campaign, entries = exports.read(content)
    campaign.gms = (campaign.seat_for(1),)
    messages = [notices.overview(campaign), lists.party(campaign), lists.monsters(campaign)]
    for gm in (True, False):
        messages += [sheet.render(campaign, creature, gm=gm) for creature in campaign.creatures.values()]
        messages += [lists.tracker(campaign, campaign.fight, gm=gm)] if campaign.fight else []
        messages += [
            history.page(campaign, entries[n:], None, 1, gm=gm) for n in range(0, len(entries), history.PAGE)
        ]
    for action in ACTIONS:
        request = Request(Draft(campaign, RandomDice(0), tables.narration(), 0), 1, 1)
        with suppress(Refusal):
            request.perform(action)
            parts.require_loadable(parts.between(campaign, request.campaign)[0])
            events = request.draft.events
            messages.append(
                reply.render(
                    request.campaign, sight.visible(request.campaign, events, gm=False), [], gm=False
                )
            )
            messages.append(reply.render(request.campaign, events, [], gm=True))
    with suppress(Refusal):
        odds.of_hit(request, tables.narration(), odds.Question("Wren", "1d4"))
    assert all(length(message.text) <= MESSAGE_LENGTH for message in messages)


@settings(max_examples=max(300, settings().max_examples))
@given(
    st.lists(
        st.tuples(st.sampled_from(list(places(FULLY_SPELLED))), st.sampled_from(ODD_VALUES)),
        min_size=1,
        max_size=2,
    )
)
def test_an_export_with_odd_values(edits):
    document = msgspec.to_builtins(FULLY_SPELLED)  # a deep copy
    for (*parents, key), value in sorted(edits, key=lambda edit: -len(edit[0])):
        node = document
        for parent in parents:
            node = node[parent]
        node[key] = value
    shows_and_plays(json.dumps(document).encode())


def spliced(original):
    cuts = st.tuples(st.integers(0, len(original)), st.integers(0, 9), st.binary(max_size=4))
    return cuts.map(lambda cut: original[: cut[0]] + cut[2] + original[cut[0] + cut[1] :])


@given(spliced(EXPORT))
def test_an_export_with_damaged_bytes(content):
    shows_and_plays(content)


@given(spliced(tables.source("warwounds")))
def test_a_warwound_table_with_damaged_bytes(content):
    try:
        table = custom.read(content)
    except Refusal:
        return
    assert tables.narration().under(custom.read(custom.write(table))) == tables.narration().under(table)
