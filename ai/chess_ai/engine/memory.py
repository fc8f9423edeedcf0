"""Memory that a search reads all over: the table's, and the network's."""

import mmap
from contextlib import suppress


def allocate(size_mib: int) -> mmap.mmap:
    """Anonymous pages, which take no memory until they are written."""
    pages = mmap.mmap(-1, size_mib << 20, flags=mmap.MAP_PRIVATE)
    # With small pages, much of a search goes on looking up addresses. This is Linux only.
    with suppress(AttributeError, OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return pages
