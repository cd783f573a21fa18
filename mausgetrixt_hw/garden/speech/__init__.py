"""From results to what the table hears, and back from its answers."""
