"""Following the tufts on the real table."""
