"""From turns to results, by what is known of the pieces."""
