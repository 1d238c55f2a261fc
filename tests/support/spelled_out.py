import msgspec


def spelled_out(value):
    """As JSON would have it, but with every default written, so that a changed default shows."""
    match value:
        case msgspec.Struct():
            config = value.__struct_config__
            tag = {config.tag_field: config.tag} if config.tag else {}
            return tag | {name: spelled_out(field) for name, field in msgspec.structs.asdict(value).items()}
        case dict():
            return {str(key): spelled_out(item) for key, item in value.items()}
        case tuple() | list():
            return [spelled_out(item) for item in value]
    return value
