"""Rebuilds the model-labelled prompt set from its hashes and offsets: prompt_set.py CORPORA > gold.jsonl."""

import argparse
import json
from pathlib import Path

from corpora import PROMPT_LABELS, labelled_prompts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    for row in labelled_prompts(parser.parse_args().corpora, PROMPT_LABELS):
        print(json.dumps(row))


if __name__ == "__main__":
    main()
