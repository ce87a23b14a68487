"""The analyzer: arrays in, arrays out. docs/method.md derives what it computes.

Axes are named in brackets, as in `[hand, upcard]`. A rank or upcard axis starts with the ace.
"""

from typing import Any

import numpy as np

# Floats, or Python integers in an object array when the answer is to be exact.
Array = np.ndarray[Any, np.dtype[Any]]
