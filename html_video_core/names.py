"""Names for a new thing whose first choice may be taken."""

import itertools
from collections.abc import Iterator


def numbered(name: str) -> Iterator[str]:
    """name, name-2, name-3, and so on."""
    yield name
    yield from (f"{name}-{number}" for number in itertools.count(2))
