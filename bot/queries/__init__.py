"""Commands and buttons that only read a campaign."""
