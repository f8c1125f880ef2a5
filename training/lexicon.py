"""Builds words.tsv.gz: what the tagger knows about each Latin-script word, most useful word first."""

import argparse
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import wordfreq
from sklearn.cluster import MiniBatchKMeans

from classifier import Levels, classify
from corpora import write_lines
from gazetteer import SENSES, senses, towns
from people import load_cultures, unaccented, us_given, us_surnames
from usage import ENTITY, LATIN_WORD, OTHER, PERSON, WORD, Usage, count_usage
from vectors import Matrix, WordVectors, unit

# How many of each language's most frequent words to consider. The first two get their own language code.
LANGUAGES = {"en": 90000, "de": 50000, **dict.fromkeys(["fr", "es", "pt", "nl", "da", "sv", "it", "pl"], 16000)}
LANGUAGES |= dict.fromkeys(["cs", "tr", "id", "vi", "ro", "fi", "hu", "nb"], 4000)
SIZE, NOTABLE = 600000, 245000
CLUSTERS, OWN_CLUSTERS, GRAMS = 1100, 900, 192
# Words after which a name is sought even in lower case.
CUES = """name names surname named called call mr mrs ms dr miss prof hi hello hey dear thanks thank regards cheers
    im am to with ask tell
    herr frau heiße heisse appelle nom llamo nombre nome chamo naam heet hedder navn heter namn"""
NEVER, BESIDE_NAME, ALWAYS = range(3)
NEIGHBOUR_EDGES = [0, 0.02, 0.04, 0.07, 0.1, 0.14, 0.19, 0.25, 0.32, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


class Evidence:
    """Everything that the sources say about each word, as arrays in the order of words."""

    def __init__(self, corpora: Path, usage: dict[str, Usage]) -> None:
        self.english, self.german = WordVectors("en_core_web_lg", 160), WordVectors("de_core_news_lg", 112)
        births = {name.lower(): n for name, n in us_given(corpora).items()}
        ranks = {name.lower(): rank for name, rank in us_surnames(corpora).items()}
        given: Counter[str] = Counter()
        surnames: Counter[str] = Counter()
        for culture in load_cultures(corpora).values():
            for counts, names in ((given, culture.given), (surnames, culture.surnames)):
                text = " ".join(names).lower()
                counts.update(set(WORD.findall(f"{text} {unaccented(text)}")))
        frequencies = [wordfreq.get_frequency_dict(language) for language in LANGUAGES]
        words = {*births, *ranks, *given, *surnames, *usage, *(w.lower() for w in self.english.rank)}
        words |= {w.lower() for w in self.german.rank} | senses().keys() | towns().keys()
        words |= {w for table, n in zip(frequencies, LANGUAGES.values(), strict=True) for w in list(table)[:n]}
        self.words = words_ = sorted(filter(LATIN_WORD.fullmatch, words))
        folded = [w.casefold() for w in words_]
        self.zipf = np.log10(np.array([[t.get(w, 1e-9) for w in folded] for t in frequencies], np.float32).T) + 9
        self.births = np.array([births.get(w, 0) for w in words_])
        self.surname_rank = np.array([ranks.get(w, 10**6) for w in words_])
        self.given_cultures = np.array([given[w] for w in words_])
        self.surname_cultures = np.array([surnames[w] for w in words_])
        self.senses = np.array([[s[kind] for kind in SENSES] for s in (senses().get(w, Counter()) for w in words_)])
        self.population = np.array([towns().get(w, 0) for w in words_])
        self.title, self.lower = self.english.rows(words_, "title"), self.english.rows(words_, "lower")
        self.upper = self.english.rows(words_, "upper")
        self.german_title, self.german_lower = self.german.rows(words_, "title"), self.german.rows(words_, "lower")
        used = [usage.get(w) or Usage() for w in words_]
        self.used_capitalised = np.array([u.capitalised for u in used])
        self.used_lower = np.array([u.lower for u in used])
        self.used_caseless = np.array([u.caseless for u in used])
        self.followers, self.leaders = np.array([u.followers for u in used]), np.array([u.leaders for u in used])
        self.used_inside = np.array([u.capitalised_inside for u in used])

    def features(self, at: Levels) -> Matrix:
        """Returns the classifier's input for the words at those indexes. It holds nothing from the labels."""
        rows = [self.title[at], self.lower[at], self.upper[at], self.german_title[at], self.german_lower[at]]
        numbers = [np.where(r < 0, 0, 14 - np.log(r + 2)) / 6 for r in rows]
        numbers += [np.log1p(self.births[at]) / 8, np.log(10**6 / self.surname_rank[at]) / 5]
        numbers += [np.log1p(self.given_cultures[at]), np.log1p(self.surname_cultures[at])]
        numbers += [*np.log1p(self.senses[at].T) * 1.5, np.log1p(self.population[at] / 2000) / 2]
        zipf = self.zipf[at]
        numbers += [(zipf.max(axis=1) - np.median(zipf[:, :10], axis=1)) / 3]
        grams = np.zeros((len(at), GRAMS), np.float32)
        for row, i in enumerate(at):
            word = self.words[i]
            for gram in (word[-2:], word[-3:], "^" + word[:2], str(len(word))):
                grams[row, zlib.crc32(gram.encode()) % GRAMS] = 0.5
        english, german = self.english.data, self.german.data
        vectors = [english[rows[0]], english[rows[1], :96], german[rows[3]], german[rows[4], :48]]
        return np.hstack([*(3 * v for v in vectors), np.array(numbers).T, zipf / 4, grams], dtype=np.float32)


def capital_share(e: Evidence) -> Matrix:
    """Estimates how often each word has a capital inside a sentence, from its forms' ranks and from the corpora."""

    def weight(rows: Levels) -> Matrix:
        return np.where(rows < 0, 0, 1 / (rows + 50.0) ** 1.4).astype(np.float32)

    in_english = (np.maximum(e.title, e.lower) >= 0) & (e.zipf[:, 1] < e.zipf[:, 0] + 1)
    title = np.where(in_english, weight(e.title), weight(e.german_title))
    lower = np.where(in_english, weight(e.lower), weight(e.german_lower))
    # A word far more frequent in one language than in the rest is an ordinary word of that language.
    native = e.zipf[:, 2:].max(axis=1) - np.maximum(np.median(e.zipf[:, :10], axis=1), e.zipf[:, :2].max(axis=1))
    # So are its own names, but those are listed, or have a vector only with a capital.
    named = (e.given_cultures + e.surname_cultures > 0) | (np.maximum(e.lower, e.german_lower) < 0)
    prior = np.where((native > 1.5) & ~(named & (title > lower)), 0.25, (title + 1e-10) / (title + lower + 2e-10))
    share: Matrix = (e.used_inside + 8 * prior) / (e.used_inside + e.used_lower.sum(axis=1) + 8)
    return share


def cluster(e: Evidence, capitals: Matrix, kept: Levels) -> Levels:
    """Groups words of like meaning. The commonest words stand alone; words with no vector group by language."""
    english = np.where((capitals > 0.6) & (e.title >= 0) | (e.lower < 0), e.title, e.lower)
    german = np.where((capitals > 0.6) & (e.german_title >= 0) | (e.german_lower < 0), e.german_title, e.german_lower)
    both = (english >= 0) & (german >= 0) & (e.zipf[:, 0] > 2.5) & (e.zipf[:, 1] > 2)
    mapping = np.linalg.lstsq(e.german.data[german[both]], e.english.data[english[both], :96])[0]
    is_german = (german >= 0) & ((english < 0) | (e.zipf[:, 1] > e.zipf[:, 0] + 1))
    vectors = unit(
        np.where(is_german[kept, None], e.german.data[german[kept]] @ mapping, e.english.data[english[kept], :96])
    )
    has_vector = is_german[kept] | (english[kept] >= 0)
    means = MiniBatchKMeans(CLUSTERS, init="random", n_init=1, batch_size=8192, max_iter=12, random_state=0)
    means.fit(vectors[has_vector][:120000])
    first = 1 + len(LANGUAGES)
    clusters = np.zeros(len(e.words), np.int64)
    clusters[kept] = np.where(has_vector, first + means.predict(vectors), 1 + e.zipf[kept].argmax(axis=1))
    commonness = np.maximum(e.zipf[:, 0] + 0.9, e.zipf[:, 1:8].max(axis=1))
    clusters[np.argsort(-commonness, kind="stable")[:OWN_CLUSTERS]] = first + CLUSTERS + np.arange(OWN_CLUSTERS)
    return clusters


def reference_labels(e: Evidence) -> Levels:
    """Counts as seen once with a capital some words that WordNet has only as a person, or only as a thing."""
    person, _, concrete, _, _ = e.senses.T
    unseen = e.used_capitalised.sum(axis=1) == 0
    unlisted = (e.births + e.given_cultures + e.surname_cultures == 0) & (e.surname_rank > 30000)
    labels = np.zeros_like(e.used_capitalised)
    labels[:, PERSON] = unseen & (person == e.senses.sum(axis=1)) & (person > 0) & (e.population == 0)
    labels[:, OTHER] = unseen & unlisted & (concrete > 0) & (person == 0) & (np.arange(len(e.words)) % 3 == 0)
    return labels


def describe(e: Evidence) -> tuple[Levels, dict[str, Levels]]:
    """Returns the indexes of the words to keep, in order, and the columns of the lexicon."""
    capitals = capital_share(e)
    # In a lower-cased corpus, only the words that the labels put in an entity are known to take a capital.
    entities = e.used_caseless * (np.arange(3) != OTHER)
    as_capitalised = classify(e.words, e.features, e.used_capitalised + entities + reference_labels(e), 7)
    any_case = classify(e.words, e.features, e.used_capitalised + e.used_lower + e.used_caseless, 5)[:, PERSON]
    person, top = as_capitalised[:, PERSON], e.zipf.max(axis=1)
    given = np.maximum(
        np.digitize(e.births, [5, 100, 1000, 5000, 30000, 200000]),
        np.digitize(e.given_cultures, [1, 1, 1, 2, 4, 8, 16]),
    )
    surname = np.maximum(
        np.digitize(-e.surname_rank, [-90000, -40000, -15000, -5000, -1500, -300]),
        np.digitize(e.surname_cultures, [1, 1, 1, 2, 3, 5, 9]),
    )
    listed = np.maximum(given, surname)

    named = e.used_capitalised[:, PERSON] / (e.used_capitalised.sum(axis=1) + 3)
    capital_gate = np.where((person > 0.1) | (named > 0.1) | ((given >= 4) & (top < 6.6)), ALWAYS, BESIDE_NAME)
    ordinary = (e.zipf[:, 0] > 4.3) & (capitals < 0.5) & (given < 5)
    lower_gate = np.where((person > 0.25) | (listed >= 3) | (top < 2.5), BESIDE_NAME, NEVER)
    lower_gate[((any_case > 0.2) | ((given >= 4) & (capitals > 0.5))) & ~ordinary] = ALWAYS
    # The corpora overrule all that where they use a word often and hardly ever for a person.
    in_lower = e.used_lower + e.used_caseless
    lower_gate[(in_lower.sum(axis=1) > 100 + 400 * in_lower[:, PERSON]) & (given < 5) & (surname < 6)] = NEVER
    seldom = e.used_capitalised.sum(axis=1) > 20 + 80 * e.used_capitalised[:, PERSON]
    capital_gate[seldom & (given < 5) & (surname < 6)] = BESIDE_NAME

    # A rare word that looks like a name says little that an unknown word does not.
    worth = np.maximum(e.zipf[:, 0] + 0.6, np.maximum(e.zipf[:, 1], top - 0.6)).clip(1.2)
    worth += 0.35 * listed + 0.5 * (e.title >= 0) + 0.8 * np.abs(person - 0.35) + 0.6 * person
    worth += e.senses.any(axis=1) | (e.population > 0)
    kept = np.argsort(-worth, kind="stable")[:SIZE]
    # The filter in front of the lexicon has room only for the likelier names.
    lower_gate[kept[NOTABLE:]] = np.minimum(lower_gate[kept[NOTABLE:]], BESIDE_NAME)
    language = np.where(e.zipf[:, 0] > top - 0.7, 1, np.where(e.zipf[:, 1] > top - 0.3, 2, 3)) * (top > 0)
    return kept, {
        "cluster": cluster(e, capitals, kept),
        "person": np.digitize(
            person, [0.005, 0.015, 0.03, 0.06, 0.1, 0.17, 0.25, 0.35, 0.47, 0.6, 0.72, 0.82, 0.9, 0.96]
        )
        + 1,
        "entity": np.digitize(as_capitalised[:, ENTITY], [0.03, 0.08, 0.18, 0.33, 0.5, 0.7, 0.87]),
        "any_case": np.digitize(any_case, [0.005, 0.02, 0.07, 0.2, 0.4, 0.65, 0.85]),
        "given": given,
        "surname": surname,
        "capitals": np.digitize(capitals, [0.02, 0.08, 0.2, 0.4, 0.65, 0.85, 0.96]),
        "frequency": np.digitize(top, [1, 2, 2.7, 3.4, 4, 4.7, 5.5]),
        "language": language,
        "capital_gate": capital_gate,
        "lower_gate": lower_gate,
        "precedes": np.digitize(classify(e.words, e.features, e.followers, 4)[:, PERSON], NEIGHBOUR_EDGES),
        "follows": np.digitize(classify(e.words, e.features, e.leaders, 4)[:, PERSON], NEIGHBOUR_EDGES),
        "cue": np.isin(e.words, CUES.split()).astype(np.int64),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    files = [f for f in sorted(args.corpora.glob("train/*.gz")) if not f.name.startswith(("zh", "ko", "neg", "en-sgd"))]
    evidence = Evidence(args.corpora, count_usage(files + sorted(args.out.glob("teacher-*.gz"))))
    kept, columns = describe(evidence)
    table = np.array(list(columns.values())).T[kept].tolist()
    lines = ("\t".join([evidence.words[i], *map(str, row)]) for i, row in zip(kept, table, strict=True))
    write_lines(args.out / "words.tsv.gz", ["\t".join(["word", *columns]), *lines])


if __name__ == "__main__":
    main()
