"""Labels the unlabelled prompts with BERT taggers, for the small tagger to learn from.

The base model drafts labels for every text. The large one, which is far better at lone words and three times
slower, labels again the texts where the draft has a one-word name or a doubt.
"""

import argparse
import re
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from corpora import Row, Span, byte_span, clip, read_rows, read_table, unlabelled, write_rows
from marked import to_pieces

DRAFTER, REVISER = "dslim/bert-base-NER", "dslim/bert-large-NER"
# How many texts of each corpus to label.
QUOTAS = {"en-dolly": 13000, "en-arena": 1300, "en-gsm8k": 2500}
BATCH = 8
# Between these probabilities of being a person a word is UNKNOWN, and teaches nothing.
DOUBT, CERTAINTY = 0.15, 0.8
KINDS = {"PER": "PERSON", "LOC": "LOCATION", "ORG": "ORGANIZATION", "MISC": "MISC"}
CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z]\w+|\b[A-Z]\w+(?=[,:'])")


class Teacher:
    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForTokenClassification.from_pretrained(name).eval()
        self.labels: list[str] = [model.config.id2label[i] for i in range(model.config.num_labels)]
        # The second layer of each feed-forward block has outliers that eight bits cannot hold.
        layers = (
            n
            for n, _ in model.named_modules()
            if re.search(r"(query|key|value|(attention.output|intermediate).dense)$", n)
        )
        config = dict.fromkeys(layers, torch.ao.quantization.per_channel_dynamic_qconfig)
        self.model = torch.ao.quantization.quantize_dynamic(model, config)

    def label_all(self, texts: list[str]) -> list[Row]:
        texts, rows = sorted(texts, key=len), []
        for i in range(0, len(texts), BATCH):
            rows += self.label(texts[i : i + BATCH])
            print(len(rows), "of", len(texts), end="\r", flush=True)
        return rows

    def label(self, texts: list[str]) -> list[Row]:
        batch = self.tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            odds = self.model(**batch).logits.softmax(-1).tolist()
        rows: list[Row] = []
        for i, text in enumerate(texts):
            found: list[tuple[int, int, str]] = []
            previous = ""
            for word in sorted({w for w in batch.word_ids(i) if w is not None}):
                start, end = batch.word_to_chars(i, word)
                kind, begins = self.decide(odds[i][batch.word_to_tokens(i, word).start])
                if kind and kind == previous and not begins:
                    found[-1] = (found[-1][0], end, kind)
                elif kind:
                    found.append((start, end, kind))
                previous = kind
            spans: list[Span] = [byte_span(text, *span) for span in found]
            rows.append({"text": text, "spans": spans})
        return rows

    def decide(self, odds: list[float]) -> tuple[str, bool]:
        """Returns a word's entity type, or "", and whether it begins an entity."""
        person = sum(p for p, label in zip(odds, self.labels, strict=True) if label.endswith("PER"))
        if DOUBT < person < CERTAINTY:
            return "UNKNOWN", False
        best = self.labels[odds.index(max(odds))]
        return KINDS.get(best[2:], ""), best.startswith("B")


def is_doubtful(row: Row) -> bool:
    return any(kind == "UNKNOWN" or (kind == "PERSON" and " " not in text) for text, kind in to_pieces(row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    drafter, reviser = Teacher(DRAFTER), Teacher(REVISER)
    given = {row[0] for row in read_table(args.corpora / "lists" / "us-given-names.tsv.gz")}

    def may_hold_name(text: str) -> bool:
        return bool(CAPITALISED.search(text) or given.intersection(re.findall(r"\w+", text)))

    for corpus, quota in QUOTAS.items():
        draft = args.out / f"draft-{corpus}.jsonl.gz"
        if not draft.exists():
            texts = [clip(text) for text in unlabelled(args.corpora, corpus)[:quota]]
            plain: list[Row] = [{"text": text, "spans": []} for text in texts if not may_hold_name(text)]
            write_rows(draft, plain + drafter.label_all([text for text in texts if may_hold_name(text)]))
        rows = list(read_rows(draft))
        if corpus != "en-gsm8k":  # its names are plain, and nearly every text has one
            doubtful = [row["text"] for row in rows if is_doubtful(row)]
            rows = [row for row in rows if not is_doubtful(row)] + reviser.label_all(doubtful)
        write_rows(args.out / f"teacher-{corpus}.jsonl.gz", rows)


if __name__ == "__main__":
    main()
