"""The path of an action: lock, permission, rules, one transaction, view, Discord."""
