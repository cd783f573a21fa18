"""From what is sure to what the table hears, and back from its answers."""
