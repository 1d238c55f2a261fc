import ast
import json
import re
from pathlib import Path

import pytest

from bot import tables
from bot.app import config
from bot.rules.rolls import modifiers
from tests.generated_docs import DOCS, pages
from tests.support import typed

ROOT = DOCS.parent
WRITTEN = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.glob("*.md")]


async def test_generated_pages_are_current(table):
    for name, text in pages(table.env.bot.tree).items():
        if name.endswith(".md"):
            assert (DOCS / name).read_text("utf-8") == text, "run python -m tests.generated_docs"


async def test_the_schema_names_every_field(table):
    """Compared by name, because its layout changes with msgspec's version."""

    def fields(schema):
        return {name: set(part.get("properties", ())) for name, part in json.loads(schema)["$defs"].items()}

    assert fields((DOCS / "export.schema.json").read_text("utf-8")) == fields(
        pages(table.env.bot.tree)["export.schema.json"]
    )


async def test_the_docs_name_only_real_commands_and_options(table):
    real = {command.qualified_name: command for command in table.env.bot.tree.walk_commands()}
    for page in WRITTEN:
        for line in re.findall(
            r"(?:`|^)(/[a-z-]+(?: [^`\n]*)?)(?:`|$)", page.read_text("utf-8"), re.MULTILINE
        ):
            command, options = typed.parse(line)
            assert command in real, f"{page.name}: {line}"
            assert options.keys() <= {
                option.display_name for option in getattr(real[command], "parameters", ())
            }


def examples(page, language=""):
    blocks = re.findall(r"```(\w*)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    return [block for marked, block in blocks if marked == language]


def example_lines(*pages):
    return [line for page in pages for block in examples(page) for line in block.splitlines()]


@pytest.mark.parametrize("guide", ["abilities.md", "conditions.md", "running.md"])
async def test_a_guides_examples_play_after_the_first_fights(table, guide):
    for line in example_lines("playing.md", guide):
        if line.startswith(("/odds", "/rehearse")):
            assert (await table.gm(line)).heading.startswith(("Odds", "Rehearsal"))
        elif line.startswith("/fight start group"):
            await table.setup("/fight end", line)
        else:
            await table.setup(line)


async def test_the_example_for_any_game_plays(table):
    assert "settles a score" in await table.setup(*example_lines("stories.md"))


async def test_the_example_abilities_are_saved_as_written(wounds):
    (example,) = examples("abilities.md", "text")
    form = await wounds.player.click(await wounds.player("/sheet"), "Add abilities")
    await wounds.player.fill(form, text=example)
    saved = [ability.name for ability in (await wounds.creature("Wren")).abilities]
    assert saved == [line.partition(":")[0] for line in example.splitlines()]


async def test_the_changelog_turns_off_every_built_in_condition(wounds):
    steps = re.findall(r"`(/condition define [^`]*)` \|", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    await wounds.setup(*steps)
    assert not any(modifiers.definitions(await wounds.campaign()).values())


async def test_the_example_spreadsheet_comes_in_whole(wounds):
    (example,) = examples("formats.md", "csv")
    said = await wounds.gm("/monster import", file=("a.csv", example.encode()))
    assert "Prepared Bridge: Troll and Green Hag #1–2." in said
    assert "Left out" not in said
    assert "Ignored" not in said


def test_links_lead_somewhere():
    for page in WRITTEN:
        for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]+)', page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_links_to_a_heading_find_it():
    for page in WRITTEN:
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
            headings = re.findall(r"(?m)^#+ (.+)", (page.parent / (file or page.name)).read_text("utf-8"))
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{page.name}: {anchor}"


def test_the_files_that_the_docs_name_exist():
    """A path may start at any folder of the source or the tests."""
    sources = [str(file) for top in ("bot", "cogs", "tests") for file in (ROOT / top).rglob("*.py")]
    for page in WRITTEN:
        for path in re.findall(r"`([\w/]+\.py)`", page.read_text("utf-8")):
            assert any(source.endswith(f"/{path}") for source in sources), f"{page.name}: {path}"


def test_every_rule_has_a_test():
    calls = [
        node
        for file in Path(__file__).parent.rglob("test_*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
    ]
    marks = [
        node
        for node in calls
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("rule", "pytest.mark.rule")
    ]
    tested = {argument.value for mark in marks for argument in mark.args}
    assert tested == {rule.id for topic in tables.topics().values() for rule in topic.rules}


def test_the_example_config_loads_with_every_line_switched_on(tmp_path):
    example = tmp_path / "config.toml"
    example.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", (ROOT / "config.example.toml").read_text("utf-8")))
    loaded = config.load(example)
    assert loaded.database == tmp_path / "warwounds.db"
    assert all((loaded.discord.token, loaded.discord.api_url, loaded.discord.gateway_url))
