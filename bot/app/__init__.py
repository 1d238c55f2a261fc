"""Starting the bot: the command line, its config, the client and the demo."""
