"""The client, which shows the game in a terminal or in a browser."""
