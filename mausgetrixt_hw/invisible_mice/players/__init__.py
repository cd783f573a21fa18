"""Computer players, for `simulate`, `demo` and the tests."""
