"""A reply's components are used again for later messages, and must carry nothing over."""

import pytest

from bot.chat import components
from bot.chat.components import Origin
from bot.views.buttons import presses
from bot.views.message import DIVIDER, Button, Colour, File, Menu, Message, Option, Picture
from bot.views.pictures.specs import Chart

HERE, THERE = Origin(1, 0), Origin(2, 0)
SECRET = Message(["Lurker", DIVIDER, "731"], Colour.DEATH, [[Button("Ambush", presses.Undo(7), "danger")]])
PUBLIC = Message(["Wren", DIVIDER, "12"], Colour.HEALING, [[Button("Undo", presses.Undo(3))]])


@pytest.fixture(autouse=True)
def no_spares():
    components._spares.clear()


def sent(message, origin):
    arguments = components.to_send(message, origin)
    components.reuse(arguments)
    return arguments["view"]


def test_a_reused_layout_says_exactly_what_a_new_one_would():
    new = components.to_send(PUBLIC, HERE)["view"].to_components()
    first, second = sent(SECRET, THERE), sent(PUBLIC, HERE)
    assert second is first
    assert second.to_components() == new


def test_a_layout_that_is_being_sent_is_not_given_to_another_message():
    sent(PUBLIC, HERE)
    under_way = components.to_send(PUBLIC, HERE)["view"]
    components.to_send(SECRET, THERE)
    assert "Lurker" not in str(under_way.to_components())


@pytest.mark.parametrize(
    "naming",
    [
        lambda name: Message(["Here"], files=[File(f"{name}.txt", b"")]),
        lambda name: Message([Picture("map.png", name, Chart(()))]),
        lambda name: Message(["Whom?"], rows=[Menu(name, presses.Attack(), (Option(name, "1"),))]),
    ],
    ids=["file", "picture", "menu"],
)
def test_what_cannot_be_refilled_never_reaches_a_later_message(naming):
    sent(naming("Lurker"), THERE)
    assert "Lurker" not in str(sent(naming("Wren"), HERE).to_components())
    assert "Lurker" not in str(sent(Message(["Here"]), HERE).to_components())
