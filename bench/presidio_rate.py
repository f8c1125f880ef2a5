"""Reads a JSON list of prompts and prints the MB per CPU-second at which Presidio analyzes them."""

import json
import sys
import time

import spacy
import tldextract
from presidio_analyzer import AnalyzerEngine


def main() -> None:
    # Presidio would download both the list of public suffixes and a missing model.
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)  # type: ignore[assignment]
    if not spacy.util.is_package("en_core_web_lg"):
        sys.exit("this Python lacks spaCy's en_core_web_lg")
    prompts: list[str] = json.load(sys.stdin)
    engine = AnalyzerEngine()
    engine.analyze("Warm up: write to Erika Mustermann at warm.up@example.com.", language="en")

    began = time.process_time()
    for prompt in prompts:
        engine.analyze(prompt, language="en")
    elapsed = time.process_time() - began
    print(sum(len(prompt.encode()) for prompt in prompts) / 1e6 / elapsed)


if __name__ == "__main__":
    main()
