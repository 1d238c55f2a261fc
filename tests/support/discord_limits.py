"""Discord's documented size limits, which the simulator does not all enforce."""

import re


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_message(content, embeds, rows):
    assert units(content) <= 2000
    assert 1 <= len(embeds) <= 10
    sizes = [units(embed.get("description")) for embed in embeds]
    assert min(sizes) >= 1
    assert max(sizes) <= 4096
    assert sum(sizes) <= 6000
    assert len(rows) <= 5
    assert all(1 <= len(row["components"]) <= 5 for row in rows)
    buttons = [button for row in rows for button in row["components"]]
    assert len({button["custom_id"] for button in buttons}) == len(buttons)
    assert all(1 <= units(button["label"]) <= 80 and len(button["custom_id"]) <= 100 for button in buttons)


def check_modal(modal):
    assert 1 <= units(modal["title"]) <= 45
    assert 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        field = label["component"]
        assert units(label["label"]) <= 45
        assert len(field.get("options", [])) <= 25
        assert all(units(option["label"]) <= 100 for option in field.get("options", []))
        assert len(field.get("value") or "") <= field.get("max_length", 4000) <= 4000


def check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)


def check_command(node):
    """Returns the characters that count towards a command's 8,000."""
    options = node.get("options", [])
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"])
    assert 1 <= len(node["description"]) <= 100, node["name"]
    assert not node["description"].endswith("…"), f"{node['name']} was cut short"
    assert len(options) <= 25
    assert len({option["name"] for option in options}) == len(options)
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    choices = node.get("choices", [])
    check_choices(choices)
    assert not (choices and node.get("autocomplete"))
    size = len(node["name"] + node["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
    size += sum(map(check_command, options))
    assert size <= 8000
    return size
