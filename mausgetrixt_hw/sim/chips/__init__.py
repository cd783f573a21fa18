"""Emulated sensors, chips and wires, on which the real drivers run."""
