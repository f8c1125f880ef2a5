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
from corrections import KIND_OF
from gazetteer import SENSES, brands, senses, towns
from people import load_cultures, unaccented, us_given, us_surnames
from salad import inflected_names
from usage import CLASSES, ENTITY, LATIN_WORD, OTHER, PERSON, WORD, Usage, count_usage
from vectors import CASED_LANGUAGES, Matrix, WordVectors, unit

# How many of each language's most frequent words to consider. The first two get their own language code.
LANGUAGES = {"en": 90000, "de": 50000, **dict.fromkeys(["fr", "es", "pt", "nl", "da", "sv", "it", "pl"], 16000)}
LANGUAGES |= {"it": 30000, "pl": 45000}
LANGUAGES |= dict.fromkeys(["cs", "tr", "id", "vi", "ro", "fi", "hu", "nb"], 4000)
# The sources of vectors. Those of CASED_LANGUAGES come after them.
ENGLISH, CASELESS, GERMAN = range(3)
# How many uses in a corpus a line of corrections.txt counts as.
CORRECTION = 16
SIZE, NOTABLE = 600000, 245000
CLUSTERS, OWN_CLUSTERS, GRAMS = 1100, 900, 192
# Words after which a name is sought even in lower case.
CUES = """name names surname named called call mr mrs ms dr miss prof hi hello hey dear thanks thank regards cheers
    im am with ask tell
    herr frau heiße heisse appelle nom llamo nombre nome chamo naam heet hedder navn heter namn"""
NEVER, BESIDE_NAME, ALWAYS = range(3)
NEIGHBOUR_EDGES = [0, 0.02, 0.04, 0.07, 0.1, 0.14, 0.19, 0.25, 0.32, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


class Evidence:
    """Everything that the sources say about each word, as arrays in the order of words."""

    def __init__(self, corpora: Path, usage: dict[str, Usage]) -> None:
        self.english, self.german = WordVectors("en_core_web_lg-3.5.0", 144), WordVectors("de_core_news_lg", 112)
        # This version's vectors are from other text, and are the same for every letter case.
        self.caseless = WordVectors("en_core_web_lg", 144)
        others = [WordVectors(f"{language}_core_news_md-3.8.0", 1) for language in CASED_LANGUAGES]
        births = {name.lower(): n for name, n in us_given(corpora).items()}
        ranks = {name.lower(): rank for name, rank in us_surnames(corpora).items()}
        given: Counter[str] = Counter()
        surnames: Counter[str] = Counter()
        cultures = load_cultures(corpora)
        for culture in cultures.values():
            for counts, names in ((given, culture.given), (surnames, culture.surnames)):
                text = " ".join(names).lower()
                counts.update(set(WORD.findall(f"{text} {unaccented(text)}")))
        given.update(inflected_names(cultures) - given.keys())
        frequencies = [wordfreq.get_frequency_dict(language) for language in LANGUAGES]
        words = {*births, *ranks, *given, *surnames, *usage, *senses(), *towns(), *brands()}
        words |= {w.lower() for vectors in (self.english, self.caseless, self.german) for w in vectors.rank}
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
        self.brand = np.array([w in brands() for w in words_])
        sources = [self.english, self.caseless, self.german, *others]
        # Each word's rank in each source, or -1.
        self.title = np.array([vectors.ranks(words_, str.title) for vectors in sources])
        self.lower = np.array([vectors.ranks(words_, str.lower) for vectors in sources])
        self.upper = np.array([vectors.ranks(words_, str.upper) for vectors in sources[:GERMAN]])
        self.any_form = np.maximum.reduce([self.title[CASELESS], self.lower[CASELESS], self.upper[CASELESS]])
        used = [usage.get(w) or Usage() for w in words_]
        self.used_capitalised = np.array([u.capitalised for u in used])
        self.used_lower = np.array([u.lower for u in used])
        self.used_caseless = np.array([u.caseless for u in used])
        self.followers, self.leaders = np.array([u.followers for u in used]), np.array([u.leaders for u in used])
        self.used_inside = np.array([u.capitalised_inside for u in used])

    def features(self, at: Levels) -> Matrix:
        """Returns the classifier's input for the words at those indexes. It holds nothing from the labels."""
        title, lower = self.title[:, at], self.lower[:, at]
        numbers = [np.where(r < 0, 0, 14 - np.log(r + 2)) / 6 for r in [*title, *lower, *self.upper[:, at]]]
        numbers += [np.log((weight(t) + 1e-9) / (weight(lo) + 1e-9)) / 4 for t, lo in zip(title, lower, strict=True)]
        numbers += [self.brand[at]]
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
        vectors = [
            self.english.at(title[ENGLISH]),
            self.english.at(lower[ENGLISH])[:, :64],
            self.caseless.at(self.any_form[at]),
            self.german.at(title[GERMAN]),
            self.german.at(lower[GERMAN])[:, :32],
        ]
        return np.hstack([*(3 * v for v in vectors), np.array(numbers).T, zipf / 4, grams], dtype=np.float32)


def weight(ranks: Levels) -> Matrix:
    """Returns a number in proportion to the frequency of the forms of those ranks."""
    return np.where(ranks < 0, 0, 1 / (ranks + 50.0) ** 1.4).astype(np.float32)


def capital_share(e: Evidence) -> Matrix:
    """Estimates how often each word has a capital inside a sentence, from its forms' ranks and from the corpora."""
    trust = np.array([8, 8, 1] + [1] * len(CASED_LANGUAGES))
    title, lower = trust @ weight(e.title), trust @ weight(e.lower)
    # Without ranks, a word far more frequent in one language than in the rest is an ordinary word of that language.
    native = e.zipf[:, 2:].max(axis=1) - np.maximum(np.median(e.zipf[:, :10], axis=1), e.zipf[:, :2].max(axis=1))
    unranked = (e.zipf[:, 2:].argmax(axis=1) >= 8) | (title + lower == 0)
    named = (e.given_cultures + e.surname_cultures > 0) & (title >= lower)
    prior = np.where((native > 1.5) & unranked & ~named, 0.25, (title + 2e-9) / (title + lower + 4e-9))
    share: Matrix = (e.used_inside + 8 * prior) / (e.used_inside + e.used_lower.sum(axis=1) + 8)
    return share


def cluster(e: Evidence, capitals: Matrix, kept: Levels) -> Levels:
    """Groups words of like meaning. The commonest words stand alone; words with no vector group by language."""
    ranks = np.where((capitals > 0.6) & (e.title >= 0) | (e.lower < 0), e.title, e.lower)
    english, german = ranks[ENGLISH], ranks[GERMAN]

    def in_english(vectors: WordVectors, ranks: Levels) -> Matrix:
        both = (english >= 0) & (ranks >= 0) & (e.zipf[:, 0] > 2.5) & (e.zipf[:, 1] > 2)
        mapping = np.linalg.lstsq(vectors.at(ranks[both]), e.english.at(english[both])[:, :96])[0]
        return unit(vectors.at(ranks[kept]) @ mapping)

    is_german = (german >= 0) & ((np.maximum(english, e.any_form) < 0) | (e.zipf[:, 1] > e.zipf[:, 0] + 1))
    both_english = unit(e.english.at(english[kept])[:, :96]) + in_english(e.caseless, e.any_form)
    vectors = unit(np.where(is_german[kept, None], in_english(e.german, german), both_english))
    has_vector = vectors.any(axis=1)
    means = MiniBatchKMeans(CLUSTERS, init="random", n_init=1, batch_size=8192, max_iter=12, random_state=0)
    means.fit(vectors[has_vector][:120000])
    first = 1 + len(LANGUAGES)
    clusters = np.zeros(len(e.words), np.int64)
    clusters[kept] = np.where(has_vector, first + means.predict(vectors), 1 + e.zipf[kept].argmax(axis=1))
    commonness = np.maximum(e.zipf[:, 0] + 0.9, e.zipf[:, 1:10].max(axis=1))
    clusters[np.argsort(-commonness, kind="stable")[:OWN_CLUSTERS]] = first + CLUSTERS + np.arange(OWN_CLUSTERS)
    return clusters


def plain_labels(e: Evidence, capitals: Matrix) -> Levels:
    """Counts as seen once some words that seldom have a capital, as the corpora have few of some languages' words."""
    unseen = (e.used_capitalised + e.used_lower + e.used_caseless).sum(axis=1) == 0
    labels = np.zeros_like(e.used_capitalised)
    plain = unseen & (capitals < 0.15) & (e.births + e.given_cultures == 0) & (e.zipf.max(axis=1) > 2.5)
    labels[:, OTHER] = plain & (np.arange(len(e.words)) % 8 == 0)
    return labels


def reference_labels(e: Evidence) -> Levels:
    """Counts as seen once with a capital some words whose kind the references or the corrections give."""
    person, _, concrete, _, _ = e.senses.T
    unseen = e.used_capitalised.sum(axis=1) == 0
    unlisted = (e.births + e.given_cultures + e.surname_cultures == 0) & (e.surname_rank > 30000)
    labels = np.zeros_like(e.used_capitalised)
    labels[:, PERSON] = unseen & (person == e.senses.sum(axis=1)) & (person > 0) & (e.population == 0)
    labels[:, OTHER] = unseen & unlisted & (concrete > 0) & (person == 0) & (np.arange(len(e.words)) % 3 == 0)
    labels[:, ENTITY] = unseen & unlisted & e.brand
    kinds = {word.lower(): CLASSES.get(kind, OTHER) for word, kind in KIND_OF.items() if kind != "UNKNOWN"}
    for at in np.flatnonzero([word in kinds for word in e.words]):
        if e.births[at] < 3000 and e.surname_rank[at] > 3000:  # a common name is one, whatever else it is
            labels[at, kinds[e.words[at]]] += CORRECTION
    return labels


def describe(e: Evidence) -> tuple[Levels, dict[str, Levels]]:
    """Returns the indexes of the words to keep, in order, and the columns of the lexicon."""
    capitals = capital_share(e)
    # In a lower-cased corpus, only the words that the labels put in an entity are known to take a capital.
    entities = e.used_caseless * (np.arange(3) != OTHER)
    as_capitalised, any_case, precedes, follows = classify(
        e.words,
        e.features,
        [
            (e.used_capitalised + entities + reference_labels(e) + plain_labels(e, capitals), 7),
            (e.used_capitalised + e.used_lower + e.used_caseless + plain_labels(e, capitals), 5),
            (e.followers, 4),
            (e.leaders, 4),
        ],
    )
    any_case = any_case[:, PERSON]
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
    # Nothing but its capital tells that a word of a language without a corpus is a name.
    capital_gate[(e.zipf[:, 8:].max(axis=1) > e.zipf[:, :8].max(axis=1) + 0.5) & (top < 6.2)] = ALWAYS
    ordinary = (e.zipf[:, 0] > 4.3) & (capitals < 0.5) & (given < 5) | (capitals < 0.2) & (given < 4)
    lower_gate = np.where((person > 0.25) | (listed >= 3) | (top < 2.5), BESIDE_NAME, NEVER)
    lower_gate[
        ((any_case > np.where(capitals > 0.4, 0.2, 0.4)) | ((given >= 4) & (capitals > 0.5) & (any_case > 0.05)))
        & ~ordinary
    ] = ALWAYS
    # The corpora overrule all that where they use a word often and hardly ever for a person.
    in_lower = e.used_lower + e.used_caseless
    lower_gate[(in_lower.sum(axis=1) > 100 + 400 * in_lower[:, PERSON]) & (given < 5) & (surname < 6)] = NEVER
    seldom = e.used_capitalised.sum(axis=1) > 20 + 80 * e.used_capitalised[:, PERSON]
    capital_gate[seldom & (given < 5) & (surname < 6)] = BESIDE_NAME

    # A rare word that looks like a name says little that an unknown word does not.
    worth = np.maximum(e.zipf[:, 0] + 0.6, np.maximum(e.zipf[:, 1], top - 0.6)).clip(1.2)
    worth += 0.35 * listed + 0.25 * (e.title[:GERMAN] >= 0).sum(axis=0) + 0.8 * np.abs(person - 0.35) + 0.6 * person
    worth += e.senses.any(axis=1) | (e.population > 0) | e.brand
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
        "precedes": np.digitize(precedes[:, PERSON], NEIGHBOUR_EDGES),
        "follows": np.digitize(follows[:, PERSON], NEIGHBOUR_EDGES),
        "cue": np.isin(e.words, CUES.split()).astype(np.int64),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    files = [f for f in sorted(args.corpora.glob("train/*.gz")) if not f.name.startswith(("zh", "ko", "neg", "en-sgd"))]
    evidence = Evidence(args.corpora, count_usage(files + sorted(args.out.glob("prompts-*.gz"))))
    kept, columns = describe(evidence)
    table = np.array(list(columns.values())).T[kept].tolist()
    lines = ("\t".join([evidence.words[i], *map(str, row)]) for i, row in zip(kept, table, strict=True))
    write_lines(args.out / "words.tsv.gz", ["\t".join(["word", *columns]), *lines])


if __name__ == "__main__":
    main()
