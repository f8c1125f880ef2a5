"""Text as a list of labelled pieces, which is easier to edit than offsets."""

from corpora import Row, Span

# A piece is some text and its entity type, or "". The trainer reads UNKNOWN as "could be anything" and MISC as
# "no person, but maybe another entity".
Piece = tuple[str, str]
Pieces = list[Piece]


def to_pieces(row: Row, between: str = "") -> Pieces:
    """Cuts a row at its spans, and gives the text between them the type between."""
    data, at = row["text"].encode(), 0
    pieces: Pieces = []
    for span in sorted(row["spans"], key=lambda s: s["start"]):
        pieces += [
            (data[at : span["start"]].decode(), between),
            (data[span["start"] : span["end"]].decode(), span["type"]),
        ]
        at = span["end"]
    return [*pieces, (data[at:].decode(), between)]


def to_row(pieces: Pieces) -> Row:
    spans: list[Span] = []
    at = 0
    for text, kind in pieces:
        size = len(text.encode())
        if kind and size:
            spans.append({"start": at, "end": at + size, "type": kind})
        at += size
    return {"text": "".join(text for text, _ in pieces), "spans": spans}


def has_person(pieces: Pieces) -> bool:
    return any(kind == "PERSON" for _, kind in pieces)
