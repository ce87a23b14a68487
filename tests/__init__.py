"""Sets up the process before anything else is imported. Those that it starts inherit this."""

import os
import sys

# The tests already run on every core, where BLAS's own threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Containers often forbid bytecode, and each of the many processes would then compile bjodds anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
