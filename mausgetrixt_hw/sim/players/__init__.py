"""Computer players: of Mausgetrixt and Mouse Trap, children with habits, and a parent who calibrates."""
