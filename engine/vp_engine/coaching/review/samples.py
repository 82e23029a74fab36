"""Ways to keep a bounded part of a stream of any length."""

from heapq import heappush, heapreplace
from typing import Generic, TypeVar

Item = TypeVar("Item")

COSTLIEST = 10
_MOST_MARKS = 512


class Costliest(Generic[Item]):
    """The hands that gave up the most. Of equals, the earlier one stays."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Item]] = []

    def offer(self, cost: float, number: int, item: Item) -> None:
        if len(self._heap) < COSTLIEST:
            heappush(self._heap, (cost, -number, item))
        elif cost > self._heap[0][0]:
            heapreplace(self._heap, (cost, -number, item))

    def ranked(self) -> list[Item]:
        """List the items, costliest first."""
        return [item for _, _, item in sorted(self._heap, reverse=True)]


class EvenSamples(Generic[Item]):
    """Evenly spaced marks along a stream, from its start. They thin out as it grows."""

    def __init__(self, start: Item) -> None:
        self.marks = [start]
        self._steps = 0
        self._stride = 1

    def step(self) -> bool:
        """Move on by one item, and tell whether a mark is due."""
        self._steps += 1
        return self._steps % self._stride == 0

    def mark(self, item: Item) -> None:
        self.marks.append(item)
        if len(self.marks) > _MOST_MARKS:
            del self.marks[1::2]
            self._stride *= 2

    def ending_with(self, item: Item) -> list[Item]:
        """Return the marks, and this last one unless the end has been marked."""
        return [*self.marks, item] if self._steps % self._stride else self.marks
