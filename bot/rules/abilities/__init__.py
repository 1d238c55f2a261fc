"""Using an ability: what it costs, its attack rolls and its outcomes."""
