"""Breaks text into terms. A term is one word or phrase, with all that it may be taken to mean."""

import functools
import re
import unicodedata
from collections.abc import Container, Iterator
from pathlib import Path

import attrs
import Stemmer

_HAN = "\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_HAN}]+|[^\W_{_HAN}]+(?:['\u2019][a-z]+)?|[%,.;]")
_LONGEST_PHRASE = 4
_LONGEST_CHINESE_WORD = 6

# How much a feature counts beside the word itself.
_RELATED = 0.7
_TRANSLATED = 0.8

_stem = functools.cache(Stemmer.Stemmer("english").stemWord)


@attrs.frozen
class Term:
    text: str
    features: dict[str, float]
    """Stems, and concepts (which begin with @), each with its weight."""


@attrs.frozen
class _Lexicon:
    concepts: dict[str, list[str]]
    """By a phrase's stems, joined by spaces, or by a Chinese word."""
    filler: frozenset[str]
    negations: frozenset[str]


@functools.cache
def _lexicon() -> _Lexicon:
    concepts: dict[str, list[str]] = {}
    lists: dict[str, frozenset[str]] = {}
    for name, entries in re.findall(
        r"(?m)^([\w!-]+):(.*(?:\n .*)*)", Path(__file__).with_name("lexicon.txt").read_text("utf-8")
    ):
        if name.startswith("!"):
            lists[name] = frozenset(entries.split())
            continue
        for entry in entries.split():
            concepts.setdefault(" ".join(map(_stem, entry.split("-"))), []).append(f"@{name}")
    return _Lexicon(concepts, lists["!filler"], lists["!negation"])


def terms_of(text: str, *, translate: bool = False) -> Iterator[Term]:
    """With `translate`, Chinese words also mean their English, and what is negated is left out."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'"))
    lexicon, dictionary = _lexicon(), None
    if translate and (chinese := "".join(re.findall(f"[{_HAN}]", "".join(tokens)))):
        from .dictionary import words_in

        dictionary = words_in(chinese)
    stems = list(map(_stem, tokens))
    is_negated, covered = False, 0
    for index, token in enumerate(tokens):
        terms: list[Term] = []
        if re.match(f"[{_HAN}]", token):
            terms = list(_chinese_terms(token, dictionary))
        elif token in lexicon.negations or token in ",.;":
            terms = [Term(token, {})]
        else:
            lengths = (
                range(min(_LONGEST_PHRASE, len(tokens) - index), 1, -1) if index >= covered else ()
            )
            if length := next(
                (n for n in lengths if " ".join(stems[index : index + n]) in lexicon.concepts), 0
            ):
                concepts = lexicon.concepts[" ".join(stems[index : index + length])]
                terms.append(
                    Term(" ".join(tokens[index : index + length]), dict.fromkeys(concepts, 1.0))
                )
                covered = index + length
            if token not in lexicon.filler and not token.isdecimal():
                # Inside a phrase a word has the phrase's sense: "bar" in "progress bar" is no chart.
                concepts = lexicon.concepts.get(stems[index], []) if index >= covered else []
                terms.append(
                    Term(
                        token,
                        {stems[index]: 1.0 if index >= covered else 0.6}
                        | dict.fromkeys(concepts, _RELATED),
                    )
                )
        for term in terms:
            if term.text in lexicon.negations or not term.features:
                is_negated = translate and term.text in lexicon.negations
            elif not is_negated:
                yield term


def _chinese_terms(text: str, dictionary: dict[str, list[str]] | None) -> Iterator[Term]:
    """Takes the longest known word at each place. With no dictionary, pairs stand in for words."""
    lexicon = _lexicon()
    if dictionary is None:
        dictionary = {}
        yield from (Term(pair, {pair: 1.0}) for pair in _pairs(text))

    def longest_at(at: int, *vocabularies: Container[str]) -> str:
        words = (text[at:end] for end in range(min(len(text), at + _LONGEST_CHINESE_WORD), at, -1))
        return next((word for word in words if any(word in each for each in vocabularies)), "")

    at = 0
    while at < len(text):
        word = (
            longest_at(at, lexicon.concepts, lexicon.filler, lexicon.negations, dictionary)
            or text[at]
        )
        # A dictionary word gives way where it would take the head off one of ours.
        if (
            word not in lexicon.concepts
            and len(word) > 1
            and len(longest_at(at + len(word) - 1, lexicon.concepts)) > 1
            and not longest_at(at + len(word), dictionary, lexicon.filler)[1:]
        ):
            word = word[:-1]
        at += len(word)
        if word in lexicon.negations:
            yield Term(word, {})
        elif word not in lexicon.filler:
            features = _meanings(word, dictionary.get(word, [])) | dict.fromkeys(_pairs(word), 1.0)
            if features := features | dict.fromkeys(lexicon.concepts.get(word, ()), 1.0):
                yield Term(word, features)


def _meanings(word: str, meanings: list[str]) -> dict[str, float]:
    features: dict[str, float] = {}
    for place, meaning in enumerate(meanings[:6]):
        terms = list(terms_of(re.sub(f"[{_HAN}]", "", meaning)))
        # A later sense, a long paraphrase and a lone character are each less sure.
        weight = _TRANSLATED * 0.9**place / max(1, len(terms) - 1) * (1 if len(word) > 1 else 0.4)
        for term in terms:
            for feature, share in term.features.items():
                features[feature] = max(features.get(feature, 0), weight * share)
    return features


def _pairs(text: str) -> list[str]:
    return [text[index : index + 2] for index in range(len(text) - 1)]
