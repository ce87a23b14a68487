"""Starts the command."""

import gc
import os


def run() -> None:
    # The matrices are small: BLAS threads only cost time, and would fight `--jobs` for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Imports make many objects and no garbage.
    from bjodds.cli.main import main

    try:
        main(prog_name="bjodds")
    finally:
        gc.freeze()  # Spares the collection at exit.


if __name__ == "__main__":
    run()
