"""Rebuilds the model-labelled prompt set from its hashes and offsets: prompt_set.py CORPORA > gold.jsonl."""

import argparse
import json
from pathlib import Path

from corpora import PROMPT_LABELS, digest, read_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    folder = parser.parse_args().corpora / "unlabelled"
    labels = [json.loads(line) for line in PROMPT_LABELS.read_text().splitlines()]
    texts = {
        digest(row["text"]): row["text"]
        for corpus in {label["corpus"] for label in labels}
        for row in read_rows(folder / f"{corpus}.jsonl.gz")
    }
    for label in labels:
        spans = [{"start": start, "end": end, "type": "PERSON"} for start, end in label["names"]]
        print(json.dumps({"text": texts[label["sha256"]], "spans": spans}))


if __name__ == "__main__":
    main()
