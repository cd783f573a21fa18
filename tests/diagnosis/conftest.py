from tests.bench_fixtures import at_the_keyboard, box

__all__ = ["at_the_keyboard", "box"]
