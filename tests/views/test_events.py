"""A new event can neither reach the players nor go unworded by being forgotten."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from bot.model import events

ROOT = Path(__file__).parents[2]
KINDS = [*events.CampaignFact.__subclasses__(), *events.CreatureFact.__subclasses__()]

# Each union, the base of its members, and the file that words them.
UNIONS = {
    "CampaignEvent": ("CampaignFact", "campaign"),
    "HarmEvent": ("CreatureFact", "harm"),
    "StoryEvent": ("CreatureFact", "story"),
    "SheetEvent": ("CreatureFact", "sheet"),
}


def test_every_event_is_in_the_union_that_the_type_check_walks():
    assert set(KINDS) == set(get_args(events.Event))
    assert sum(len(get_args(getattr(events, union))) for union in UNIONS) == len(KINDS)


def test_every_event_has_a_tag_of_its_own_that_is_not_its_class_name():
    tags = {kind.__struct_config__.tag for kind in KINDS}
    assert len(tags) == len(KINDS)
    assert all(re.fullmatch("[a-z-]+", tag) for tag in tags)


@pytest.mark.typecheck
def test_an_event_with_no_visibility_rule_or_no_wording_fails_the_type_check(tmp_path):
    source = Path(events.__file__).read_text()
    for union, (base, _) in UNIONS.items():
        new = f'class New{union}({base}, frozen=True, tag="new-{union}"):\n    number: Count\n\n\n'
        source = source.replace(f"\n{union} = (\n", f"\n{new}{union} = (\n    New{union} |")
    shadow, cache = tmp_path / "events.py", tmp_path / "cache"
    shadow.write_text(source)
    if (ROOT / ".mypy_cache").exists():
        shutil.copytree(ROOT / ".mypy_cache", cache)
    arguments = ["--cache-dir", cache, "--shadow-file", "bot/model/events.py", shadow]
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    complaints = re.findall(
        r'^(\S+?):\d+: error: .*"assert_never" has incompatible type "(.*?)"', checked.stdout, re.M
    )
    found = {(Path(file).as_posix(), kind) for file, kinds in complaints for kind in kinds.split(" | ")}
    assert found == {
        (file, f"New{union}")
        for union, (_, wording) in UNIONS.items()
        for file in ("bot/views/visibility/redaction.py", f"bot/views/wording/{wording}.py")
    }, checked.stdout
