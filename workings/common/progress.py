"""Going through a long job: in batches, and with a sign of how far along it is."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Protocol, TypeVar

Item = TypeVar("Item")

_BATCH = 20
# Work on this many students is done sooner than another process could start.
FEW_STUDENTS = 50


class Progress(Protocol):
    """Passes items through, and may show how far along they are."""

    def __call__(self, items: Iterable[Item], label: str, /) -> Iterable[Item]: ...


def quietly(items: Iterable[Item], label: str, /) -> Iterable[Item]:
    return items


def is_batch(items: Sized) -> bool:
    """Enough students to be worth a transaction, or handing to another process."""
    return len(items) >= _BATCH


def in_batches(
    items: Iterable[Item], is_full: Callable[[Sequence[Item]], bool] = is_batch
) -> Iterator[list[Item]]:
    batch: list[Item] = []
    for item in items:
        batch.append(item)
        if is_full(batch):
            yield batch
            batch = []
    if batch:
        yield batch
