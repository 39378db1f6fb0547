"""Compression for the archive's values, which are each too short to have much repetition."""

import zlib
from importlib.resources import files

from cardhall_runtime.formats import Format

# Pieces of stored Big Two matches, for zlib to refer to. Nothing that was compressed with it can
# be read without it, so it never changes: a better one needs a new format.
_DICTIONARY = files("cardhall_runtime").joinpath("compression-1.dictionary").read_bytes()
_FORMAT = Format("match", bytes)


def compress(plain: bytes) -> bytes:
    compressor = zlib.compressobj(zdict=_DICTIONARY)
    return _FORMAT.dump(compressor.compress(plain) + compressor.flush())


def decompress(stored: bytes) -> bytes:
    decompressor = zlib.decompressobj(zdict=_DICTIONARY)
    try:
        plain = decompressor.decompress(_FORMAT.load(stored))
    except zlib.error as error:
        raise _FORMAT.damaged() from error
    if not decompressor.eof:
        raise _FORMAT.damaged()
    return plain
