"""Learning a board's sensors: which input is which hole, and what its readings mean."""
