"""Joins the labels for prompts: the teacher's, as corrected, and for the tuning set its own in their place."""

import argparse
from pathlib import Path

from corpora import HOLD_OUT, TUNING_LABELS, clip, labelled_prompts, read_rows, write_rows
from corrections import correct
from marked import to_pieces, to_row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    tuning = labelled_prompts(args.corpora, TUNING_LABELS)
    replaced = {clip(row["text"]) for row in tuning}
    for path in args.out.glob("teacher-*.gz"):
        rows = (correct(row) for row in read_rows(path) if row["text"] not in replaced)
        write_rows(path.with_name(path.name.replace("teacher", "prompts")), rows)
    # These labels are for people only, so any other word may be a place or a firm.
    marked = [to_row(to_pieces(row, "MISC")) for row in tuning]
    write_rows(args.out / "tuning-prompts.jsonl.gz", [] if HOLD_OUT else marked)
    write_rows(args.out / "tuning" / "prompts.jsonl.gz", tuning if HOLD_OUT else [])


if __name__ == "__main__":
    main()
