"""Sends the same requests to Scrim and to Presidio's own engines."""

import json
import random
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from typing import Any

import pytest
import spacy
import tldextract
from presidio_analyzer import AnalyzerEngine, AnalyzerRequest
from presidio_analyzer.nlp_engine import SpacyNlpEngine
from presidio_anonymizer import AnonymizerEngine
from presidio_anonymizer.services.app_entities_convertor import AppEntitiesConvertor

from collector import Collector

Json = dict[str, Any]

PATTERN_ENTITIES = ["EMAIL_ADDRESS", "CREDIT_CARD", "IBAN_CODE", "US_SSN", "IP_ADDRESS", "PHONE_NUMBER"]
TEXTS = [
    "Write to ann@example.com or call (212) 555-0187.",
    "😀👨‍👩‍👧 card 4111 1111 1111 1111 🎉 ssn 536-22-1987",
    "请发邮件到 li.wei@example.com ，𠮷 的账号是 DE89370400440532013000 。",
    "Cafe\u0301\r\nfrom 8.8.8.8 to bob@example.org",
    "Nothing to see here.",
]
ZIP = {
    "name": "Zip code",
    "supported_language": "en",
    "supported_entity": "ZIP",
    "patterns": [{"name": "weak", "regex": r"(\b\d{5}(?:\-\d{4})?\b)", "score": 0.01}],
    "context": ["zip", "code"],
}
TITLES = {"name": "Titles", "supported_language": "en", "supported_entity": "TITLE", "deny_list": ["Mr.", "Professor"]}


@pytest.fixture(scope="module")
def scrim(start_collector: Callable[..., Collector]) -> str:
    return start_collector().url


@pytest.fixture(scope="module")
def analyzer() -> Iterator[AnalyzerEngine]:
    """Presidio with nothing to download: a blank pipeline, which finds no names, and the bundled suffix list."""
    pipeline = spacy.blank("en")
    pipeline.add_pipe("lower_case_lemmas")
    nlp = SpacyNlpEngine()
    nlp.nlp = {"en": pipeline}  # type: ignore[assignment]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tldextract, "extract", tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None))
        yield AnalyzerEngine(nlp_engine=nlp)


@spacy.language.Language.component("lower_case_lemmas")
def lower_case_lemmas(doc: spacy.tokens.Doc) -> spacy.tokens.Doc:
    """Presidio looks for context words among lemmas."""
    for token in doc:
        token.lemma_ = token.lower_
    return doc


def post(url: str, body: Json) -> Any:
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=30) as response:
        return json.load(response)


def presidio_analyze(analyzer: AnalyzerEngine, body: Json) -> list[Json]:
    """Do what Presidio's server does with a request."""
    results = [result.to_dict() for result in analyzer.analyze(**vars(AnalyzerRequest(body)))]
    for result in results:
        del result["recognition_metadata"]
    return sorted(results, key=lambda result: result["start"])


def presidio_anonymize(body: Json) -> Any:
    engine = AnonymizerEngine()  # type: ignore[no-untyped-call]
    result = engine.anonymize(
        text=body["text"],
        analyzer_results=AppEntitiesConvertor.analyzer_results_from_json(body["analyzer_results"]),
        operators=AppEntitiesConvertor.operators_config_from_json(json.loads(json.dumps(body.get("anonymizers")))),
    )
    return json.loads(result.to_json())


def without_scores(results: list[Json]) -> list[Json]:
    return [{**result, "score": 0 < result["score"] <= 1} for result in results]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
@pytest.mark.parametrize(
    "extra",
    [
        {},
        {"entities": ["EMAIL_ADDRESS"]},
        {"allow_list": ["ann@example.com", "8.8.8.8"]},
        {"allow_list": [r"@EXAMPLE\.com"], "allow_list_match": "regex"},
    ],
)
def test_analyze(scrim: str, analyzer: AnalyzerEngine, text: str, extra: Json) -> None:
    body = {"text": text, "language": "en", "entities": PATTERN_ENTITIES, **extra}
    expected = presidio_analyze(analyzer, body)
    assert expected or extra or text == TEXTS[-1]
    assert without_scores(post(f"{scrim}/analyze", body)) == without_scores(expected)


def test_half_an_emoji_is_one_code_point(scrim: str) -> None:
    """Presidio fails on this, but text that was cut to length in JavaScript holds it."""
    text = "\ud83d to bob@example.org"
    [result] = post(f"{scrim}/analyze", {"text": text, "language": "en"})
    assert text[result["start"] : result["end"]] == "bob@example.org"


def test_analyze_list(scrim: str, analyzer: AnalyzerEngine) -> None:
    body = {"language": "en", "entities": PATTERN_ENTITIES}
    expected = [without_scores(presidio_analyze(analyzer, {**body, "text": text})) for text in TEXTS]
    assert [without_scores(results) for results in post(f"{scrim}/analyze", {**body, "text": TEXTS})] == expected


@pytest.mark.parametrize("text", ["😀 professor, I live at 10023-1234", "中文 Mr. X, my zip is 10023"])
@pytest.mark.parametrize("extra", [{}, {"score_threshold": 0.4}, {"score_threshold": 0.4, "context": ["zip"]}])
def test_ad_hoc_recognizers_score_alike(scrim: str, analyzer: AnalyzerEngine, text: str, extra: Json) -> None:
    body = {"text": text, "language": "en", "entities": ["ZIP", "TITLE"], "ad_hoc_recognizers": [ZIP, TITLES], **extra}
    expected = presidio_analyze(analyzer, body)
    assert expected
    assert post(f"{scrim}/analyze", body) == expected


@pytest.mark.parametrize(
    "operator",
    [
        None,
        {"type": "replace"},
        {"type": "replace", "new_value": "某人😀"},
        {"type": "redact"},
        {"type": "keep"},
        {"type": "mask", "masking_char": "█", "chars_to_mask": 3, "from_end": True},
        {"type": "mask", "masking_char": "*", "chars_to_mask": 100, "from_end": False},
        {"type": "hash", "salt": "sixteen or more bytes"},
        {"type": "hash", "hash_type": "sha512", "salt": "sixteen or more bytes"},
    ],
)
def test_anonymize_any_spans(scrim: str, operator: Json | None) -> None:
    """The spans touch, nest, overlap and repeat."""
    rng = random.Random(7)
    for _ in range(150):
        text = "".join(rng.choices("ab  中😀", k=16))
        results = []
        for _ in range(rng.randint(0, 6)):
            start = rng.randint(0, 15)
            end = min(start + rng.randint(0, 5), 16)
            results.append({"entity_type": rng.choice("AB"), "start": start, "end": end, "score": rng.choice([0.5, 1])})
        body: Json = {"text": text, "analyzer_results": results}
        if operator:
            body["anonymizers"] = {rng.choice(["A", "DEFAULT"]): operator}
        assert post(f"{scrim}/anonymize", body) == presidio_anonymize(body), body


def test_hash_without_salt_differs_each_time(scrim: str) -> None:
    body = {
        "text": "abc",
        "analyzer_results": [{"entity_type": "A", "start": 0, "end": 3, "score": 1}],
        "anonymizers": {"DEFAULT": {"type": "hash"}},
    }
    hashes = {post(f"{scrim}/anonymize", body)["text"] for _ in range(2)} | {presidio_anonymize(body)["text"]}
    assert [len(digest) for digest in hashes] == [64, 64, 64]


def test_presidio_takes_scrims_results(scrim: str) -> None:
    text = "😀 My name is Margaret Thompson, 邮箱 ann@example.com"
    body = {"text": text, "analyzer_results": post(f"{scrim}/analyze", {"text": text, "language": "en"})}
    assert presidio_anonymize(body)["text"] == "😀 My name is <PERSON>, 邮箱 <EMAIL_ADDRESS>"


def test_an_entity_that_scrim_lacks_is_refused(scrim: str) -> None:
    with urllib.request.urlopen(f"{scrim}/supportedentities?language=en", timeout=30) as response:
        supported = json.load(response)
    assert set(PATTERN_ENTITIES) < set(supported)
    with pytest.raises(urllib.error.HTTPError) as refusal:
        post(f"{scrim}/analyze", {"text": "Paris", "language": "en", "entities": ["PERSON", "LOCATION"]})
    assert refusal.value.code == 400
    assert "LOCATION" in json.load(refusal.value)["error"]
