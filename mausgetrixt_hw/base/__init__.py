"""What all the other packages share."""
