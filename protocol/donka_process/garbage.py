"""Everyone whom a process serves must wait while it collects its garbage."""

import gc


def collect_seldom(objects_between: int) -> None:
    """Play makes almost no reference cycles, so it is enough to collect when the heap has grown."""
    gc.freeze()
    gc.set_threshold(objects_between, 2, 2)
