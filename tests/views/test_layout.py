"""How messages are laid out: the outcome first, bars that line up, and the next step in reach."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.views import fitting, markdown
from bot.views.message import DIVIDER, Long, Message
from tests.support import discord_limits


@pytest.mark.parametrize(
    ("hp", "maximum", "wounds", "cells"),
    [
        (20, 20, 0, "■■■■■■■■■■"),
        (999, 1000, 0, "■■■■■■■■■□"),
        (1, 1000, 0, "■□□□□□□□□□"),
        (6, 12, 8, "■■■□□□××××"),
        (0, 999, 1, "□□□□□□□□□×"),
        (0, 0, 30, "××××××××××"),
        (Fraction(1, 2), 1, 0, "■■■■■□□□□□"),
    ],
)
def test_a_bar_tells_hp_lost_hp_and_wounds_apart(hp, maximum, wounds, cells):
    assert markdown.bar(hp, maximum, wounds) == f"`{cells}`"


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "😀", "> é"]), st.integers(1, 300), st.integers(1, 90)), max_size=8
    )
)
def test_any_text_fits_and_what_is_cut_is_attached(texts):
    wordy = [
        "\n".join(f"{piece * width}\n{number}" for number in range(count)) for piece, count, width in texts
    ]
    blocks = [block for text in wordy for block in (Long(text, lambda text=text: text), DIVIDER)]
    fitted = fitting.fit(Message(["### Heading", *blocks]))
    shown = "\n".join(block for block in fitted.blocks if isinstance(block, str))
    assert discord_limits.units(shown) <= 4_000
    assert shown.startswith("### Heading")
    whole = fitted.files[0].content.decode() if fitted.files else markdown.plain(shown)
    assert all(line in whole for text in wordy for line in markdown.plain(text).splitlines())
    assert ("attached file" in shown) == bool(fitted.files)


async def test_a_hit_gives_the_outcome_a_sentence_the_state_and_then_the_working(wounds):
    await wounds.setup("/monster add name:Troll hp:30", "/character edit target:Wren current_hp:0 hit_die:4")
    said = await wounds.gm("/damage target:Wren amount:1d4+4 slashing by:Troll", 1, 12, 17, 4)
    heading, sentence, state, *working, decisive = said.markdown.replace("\xa0", " ").splitlines()
    assert heading == "## Wren is Mostly Dead"
    assert sentence == "Troll hits for **5 slashing**."
    assert state == "`□□□□□□□□××` **0/15** · Wounds 5"
    assert all(line.startswith("-# ") for line in working)
    assert "-# 5 damage on a d4 Hit Die: 2 LIF checks" in working
    assert decisive == "LIF: 4 + 0 = 4 vs 10, **failed**"
    assert said.buttons == ["Revive", "Undo"]


async def test_a_scratch_is_three_lines(wounds):
    said = await wounds.gm("/damage target:Wren amount:1d4", 2)
    assert said.text.splitlines() == ["### Wren takes 2 damage", "■■■■■■■■■□ 20 → 18/20", "-# 1d4 (2) = 2"]
    assert said.buttons == ["Undo"]


async def test_a_turn_shows_twelve_on_one_screen_and_like_ones_share_a_line(wounds):
    await wounds.setup(
        *(f"/character create name:{name} hp:9" for name in ("Odo", "Isolde", "Brannoch")),
        "/monster add name:Goblin hp:8 count:4 mob:True",
        *(f"/monster add name:{name} hp:30" for name in ("Troll", "Ogre", "Hexer")),
        "/fight start",
        "/damage target:Goblin 2 amount:8",
    )
    lines = (await wounds.gm("/next")).text.splitlines()
    assert len(lines) <= 14
    assert "Goblin 1, 3–4 · Unhurt" in lines
    assert "-# 💀 Dead: Goblin 2" in lines
    assert [line[:10] for line in lines if "/" in line] == ["■■■■■■■■■■"] * 5


async def test_everyone_whose_save_waits_is_named_and_offered_a_roll(wounds):
    await wounds.setup("/campaign set setting:checks value:ask", "/fight start")
    said = await wounds.gm("/damage target:party amount:9 cold save:sdf 14")
    assert said.heading == "Wren and Tam must save"
    assert "SDF 14 save against 9 cold" in said
    assert said.buttons[:4] == ["Roll: Wren", "Roll: Tam", "Real die: Wren", "Real die: Tam"]
    await wounds.player.click(said, "Roll: Wren")
    assert "Roll: Tam" in (await wounds.gm("/heal target:Wren amount:1")).buttons


async def test_the_first_steps_are_offered_only_until_the_first_fight(wounds):
    assert "Start fight" in (await wounds.gm("/monster add name:Imp hp:3")).buttons
    await wounds.setup("/fight start", "/fight end")
    assert (await wounds.gm("/monster add name:Rat hp:3")).buttons == ["Undo"]


async def test_commands_in_a_refusal_are_clickable(wounds):
    assert "</fight start:" in (await wounds.gm("/next")).markdown
