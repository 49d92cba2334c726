"""What a player keeps between runs: settings, tokens and passwords."""
