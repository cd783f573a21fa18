"""The running companion: its loop, its games, its menu and the care of its sensors."""
