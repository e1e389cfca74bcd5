"""Padding for what is encrypted, since age does not hide a length, and that of the gold would give its label counts.

What `age --decrypt` prints stays usable: text gets white space at the end of its last line, and gzip an empty member
and zeros. Each starts with a mark, so that the very bytes come back, and data with no padding stays as it is.
"""

_SMALLEST, _LARGEST_STEP = 1 << 14, 1 << 23
_LINE = 128
"""Each line counts as this long at least, so the size of a file of labels depends only on the number of items."""

_TEXT_MARK = b" \t \t\t \t\t\t \t\t \t"
_GZIP, _GZIP_MARK, _GZIP_END = b"\x1f\x8b", b"\x1f\x8b\x08\0\0\0\0\0\0\xff\x03", bytes(9)


def padded(data: bytes) -> bytes:
    """To a power of two or, once that would waste much, to a multiple of 8 MiB."""
    needed = max(len(data), _LINE * data.count(b"\n")) + len(_GZIP_MARK + _GZIP_END)
    step = min(max(_SMALLEST, 1 << needed.bit_length()), _LARGEST_STEP)
    size = needed + -needed % step
    body, mark, filler, end = _parts(data)
    return (body + mark).ljust(size - len(end), filler) + end


def unpadded(data: bytes) -> bytes:
    body, mark, filler, end = _parts(data)
    return marked.removesuffix(mark) + end if (marked := body.rstrip(filler)).endswith(mark) else data


def _parts(data: bytes) -> tuple[bytes, bytes, bytes, bytes]:
    """What comes before the padding, its mark, its filler, and what comes after it."""
    if data.startswith(_GZIP):
        return data, _GZIP_MARK, b"\0", b""
    body = data.rstrip(b"\r\n")
    return body, _TEXT_MARK, b" ", data[len(body) :]
