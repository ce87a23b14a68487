"""NumPy arrays. Their axes are named in brackets where they are made, as in `[hand, rank]`."""

from typing import Any

import numpy as np

# Floats, or Python integers and Fractions in an object array when the answer is to be exact.
Array = np.ndarray[Any, np.dtype[Any]]


def quotient(above: Array, below: Array) -> Array:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(np.shape(above)), where=below > 0)


def put_rows(array: Array, rows: Array, values: Array) -> None:
    """`array[rows] = values`, for plain numbers. Short rows move far faster as single items."""
    whole_row = np.dtype((np.void, array.strides[0]))
    array.view(whole_row).put(rows, values.astype(array.dtype, copy=False).view(whole_row))
