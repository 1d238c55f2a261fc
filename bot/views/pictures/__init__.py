"""Pictures, as PNG. Import `chart` or `body` only when one is wanted: they load Pillow, `specs` does not."""
