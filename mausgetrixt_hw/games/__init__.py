"""What a game must bring, the registry of games, and the entries of the two bought ones."""
