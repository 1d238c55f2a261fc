"""The path of an action: lock, permission, rules, view, one transaction, Discord."""
