"""Pictures, as PNG. Import `chart` or `body` only when needed, since they load Pillow. `specs` does not."""
