"""The host's side of the Pico bridge. docs/bridge.md describes the protocol."""
