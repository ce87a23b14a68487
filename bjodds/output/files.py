"""Writes a file whole, or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from bjodds.errors import BjoddsError


def encoded(content: str | bytes) -> bytes:
    """Bytes that were not UTF-8 when they were read go out as they came."""
    return content if isinstance(content, bytes) else content.encode(errors="surrogateescape")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the path's place only if the block ends without an error."""
    target = os.path.realpath(os.path.expanduser(path))
    draft = os.path.join(os.path.dirname(target), f".bjodds-{os.urandom(6).hex()}.partial")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # A device or a pipe stays one.
            with open(path, "wb") as device:
                yield device
            return
        with open(draft, "xb") as file:
            if os.path.exists(target):
                open(target, "ab").close()  # Replacing it must not get round its permissions.
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            yield file
        os.replace(draft, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BjoddsError(
            f'Cannot write "{path}": {error.strerror}. Give a file in a folder that can be written.'
        ) from error
    finally:
        with suppress(OSError):
            os.remove(draft)
