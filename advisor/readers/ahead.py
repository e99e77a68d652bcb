"""Works on a file's next pieces while the caller is busy with this one."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Final, TypeVar

import pyarrow as pa

_THREADS: Final = 2

Piece = TypeVar("Piece")
T = TypeVar("T")


def ahead(work: Callable[[Piece], T], pieces: Iterator[Piece]) -> Iterator[T]:
    """`work` of each piece, in order. It gains time only if it frees the GIL."""
    first = list(islice(pieces, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    pending: deque[Future[T]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for piece in chain((first.pop(0) for _ in range(2)), pieces):
            pending.append(pool.submit(work, piece))
            if len(pending) > _THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    # Arrow would keep the threads' memory while the launches are summarised.
    pa.default_memory_pool().release_unused()
