"""peers.py PEER OPERATION ROUNDS GRID RESULT: times one peer's call, on one thread.

Both files are squares of 32-bit numbers. It prints the median in milliseconds.
"""

import math
import os
import statistics
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

os.environ["OMP_NUM_THREADS"] = "1"
np = import_module("numpy")

# Makes a fresh argument; is the call that is timed; gives its result in our form.
Steps = tuple[Callable[[], Any], Callable[[Any], Any], Callable[[Any], Any]]


def steps(peer: str, operation: str, grid: Any) -> Steps:
    library = import_module("cv2" if peer == "opencv" else peer)
    cells = grid.astype(np.uint8)
    if peer == "richdem":
        return (
            lambda: library.rdarray(
                grid.astype(np.int32), no_data=-1, geotransform=[0, 1, 0, 0, 0, 1]
            ),
            lambda dem: (
                library.FillDepressions(dem, in_place=True, topology="D4"),
                dem,
            )[1],
            np.asarray,
        )
    if peer == "fill_voids":
        return (
            lambda: np.asfortranarray(cells),
            lambda shape: library.fill(shape, in_place=True),
            lambda filled: filled == 0,
        )
    if peer == "opencv":
        library.setNumThreads(1)
    if operation == "outside":
        return (
            lambda: np.pad(cells, 1),
            lambda padded: library.floodFill(padded, None, (0, 0), 2)[1],
            lambda flooded: flooded[1:-1, 1:-1] == 2,
        )
    touching = int(operation[-1])
    if peer == "opencv":
        return (
            lambda: cells,
            lambda shape: library.connectedComponents(shape, connectivity=touching)[1],
            np.asarray,
        )
    return (
        lambda: cells,
        lambda shape: library.connected_components(
            shape, connectivity=touching, binary_image=True
        ),
        np.asarray,
    )


def main() -> None:
    peer, operation, rounds, grid_file, result_file = sys.argv[1:]
    grid = np.fromfile(grid_file, "<u4")
    prepare, call, finish = steps(
        peer, operation, grid.reshape(math.isqrt(grid.size), -1)
    )
    times = []
    for _ in range(int(rounds)):
        # Freed first, so that the peer may reuse the memory as gridcore does.
        result = None
        argument = prepare()
        start = time.perf_counter()
        result = call(argument)
        times.append(time.perf_counter() - start)
    np.ascontiguousarray(finish(result), "<u4").tofile(result_file)
    print(statistics.median(times) * 1000)


if __name__ == "__main__":
    main()
