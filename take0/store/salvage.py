"""The rows that are left in a damaged SQLite file.

SQLite stops at the first bad page, and reads nothing without its first one. Rows live in leaf pages, which
make sense by themselves, so this reads each of those directly. The layout is that of sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

Record = tuple[object, ...]
_Pages = dict[int, bytes]  # by number, from 1

_PAGE_SIZES = (4096, 512, 1024, 2048, 8192, 16384, 32768, 65536)  # the usual one first
_FILE_HEADER_BYTES = 100
_LOG_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24
_TABLE_LEAF = b"\x0d"
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # by serial type
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT = 7
_FIRST_BLOB = 12  # from here on, even types are blobs and odd ones text


def records_in(path: Path) -> list[Record]:
    """The rows of every table, in no order. A blob whose end is lost comes back shorter.

    A page that is no longer in use may add an older copy of a row.
    """
    data, logged = path.read_bytes(), _logged_pages(path.with_name(f"{path.name}-wal"))
    best: list[Record] = []
    for size in _PAGE_SIZES:  # the header that names the size may be the damaged part
        starts = range(0, len(data), size)
        pages = {number: data[start : start + size] for number, start in enumerate(starts, 1)}
        pages |= {number: page for number, page in logged.items() if len(page) == size}
        best = max(best, list(_records(pages, size)), key=len)
    return best


def _logged_pages(log: Path) -> _Pages:
    """The committed pages of a write-ahead log, which a database tool may have left beside the file."""
    data = log.read_bytes() if log.is_file() else b""
    size, salt = int.from_bytes(data[8:12]), data[16:24]
    if size not in _PAGE_SIZES:
        return {}
    committed: _Pages = {}
    waiting: _Pages = {}
    for start in range(_LOG_HEADER_BYTES, len(data), _FRAME_HEADER_BYTES + size):
        frame = data[start : start + _FRAME_HEADER_BYTES + size]
        if frame[8:16] != salt:
            break
        waiting[int.from_bytes(frame[:4])] = frame[_FRAME_HEADER_BYTES:]
        if any(frame[4:8]):  # only the last frame of a commit gives the database's size
            committed |= waiting
            waiting = {}
    return committed


def _records(pages: _Pages, size: int) -> Iterator[Record]:
    for number, page in pages.items():
        header = page[_FILE_HEADER_BYTES:] if number == 1 else page
        cells = int.from_bytes(header[3:5])
        if not header.startswith(_TABLE_LEAF) or 8 + 2 * cells > size:
            continue
        for pointer in range(8, 8 + 2 * cells, 2):
            with suppress(ValueError, IndexError, struct.error):
                yield _decode(*_payload(pages, size, page, int.from_bytes(header[pointer : pointer + 2])))


def _payload(pages: _Pages, size: int, page: bytes, at: int) -> tuple[bytes, int]:
    """As much of the cell at `at` as its overflow pages still give, and the length that it should have."""
    length, at = _varint(page, at)
    _row_id, at = _varint(page, at)
    local = _local_bytes(length, size)
    payload = bytearray(page[at : at + local])
    following = int.from_bytes(page[at + local : at + local + 4])
    seen = set()
    while local <= len(payload) < length and following in pages and following not in seen:
        seen.add(following)
        overflow = pages[following]
        payload += overflow[4:]
        following = int.from_bytes(overflow[:4])
    return bytes(payload[:length]), length


def _local_bytes(length: int, size: int) -> int:
    """How much of a payload is in its leaf page."""
    most, least = size - 35, (size - 12) * 32 // 255 - 23
    if length <= most:
        return length
    filling = least + (length - least) % (size - 4)
    return filling if filling <= most else least


def _decode(payload: bytes, length: int) -> Record:
    header_end, at = _varint(payload, 0)
    start = header_end
    values = []
    while at < header_end:
        serial_type, at = _varint(payload, at)
        end = start + _width(serial_type)
        is_blob = serial_type >= _FIRST_BLOB and serial_type % 2 == 0
        if end > len(payload) and not is_blob:
            raise ValueError("a value is cut short")
        values.append(_value(serial_type, payload[start:end]))
        start = end
    if start != length or not values:
        raise ValueError("the values don't fill the record")
    return tuple(values)


def _width(serial_type: int) -> int:
    if serial_type >= _FIRST_BLOB:
        return (serial_type - _FIRST_BLOB) // 2
    return 8 if serial_type == _FLOAT else _INTEGER_BYTES.get(serial_type, 0)


def _value(serial_type: int, data: bytes) -> object:
    if serial_type in _CONSTANTS:
        return _CONSTANTS[serial_type]
    if serial_type in _INTEGER_BYTES:
        return int.from_bytes(data, signed=True)
    if serial_type >= _FIRST_BLOB:
        return data.decode() if serial_type % 2 else data
    return struct.unpack(">d", data)[0]


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number at `at`, and where it ends. Each byte gives 7 bits, but a ninth gives all 8."""
    value = 0
    for index in range(at, at + 8):
        value = value << 7 | data[index] & 0x7F
        if data[index] < 0x80:
            return value, index + 1
    return value << 8 | data[at + 8], at + 9
