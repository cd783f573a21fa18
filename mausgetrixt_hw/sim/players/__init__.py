"""Computer players: of both games, children with habits, and a parent who calibrates."""
