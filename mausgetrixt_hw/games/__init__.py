"""What a game must bring, the registry of games, and each game's entry in it."""
