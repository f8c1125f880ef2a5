"""Finds names with Presidio's default analyzer, for comparison: presidio_baseline.py < gold.jsonl > found.jsonl."""

import json
import sys

from presidio_analyzer import AnalyzerEngine

from corpora import byte_span


def main() -> None:
    engine = AnalyzerEngine()
    for line in sys.stdin:
        text = json.loads(line)["text"]
        found = engine.analyze(text, language="en", entities=["PERSON"])
        print(json.dumps({"spans": [byte_span(text, f.start, f.end, f.entity_type) for f in found]}))


if __name__ == "__main__":
    main()
