"""Scores each template by the terms that it shares with the intent, rare ones counting most."""

import collections
import functools
import math
from collections.abc import Sequence

import attrs

from html_video_hookspecs import Template

from .terms import Term, terms_of

_FIELD_WEIGHTS = {
    "name": 1.0,
    "tags": 0.85,
    "best_for": 0.75,
    "description": 0.45,
    "category": 0.35,
}
_EMPHASIS = 1.5
_REPEAT_BONUS = 0.15
_LEAST_SCORE = 0.17
_HALF_SCORE = 1


@attrs.frozen
class Ranked:
    template: Template
    score: float
    reason: str
    objection: str | None
    """The `not_for` line that fits the intent better than all that the template is for."""


@attrs.frozen
class _Mention:
    weight: float
    field: str
    text: str


def rank(intent: str, templates: Sequence[Template]) -> list[Ranked]:
    """Best first, and only those with something in common with the intent."""
    terms = list({term.text: term for term in terms_of(intent, translate=True)}.values())
    wanted = {feature for term in terms for feature in term.features}
    indexes = [_index(template, wanted) for template in templates]
    counts = collections.Counter(feature for index in indexes for feature in index)
    total = max(len(templates), 16)

    def rarity(feature: str) -> float:
        return math.log(1 + total / max(1, counts[feature])) / math.log(1 + total)

    ranked = []
    for template, index in zip(templates, indexes, strict=True):
        evidence, matched = [], collections.Counter[str]()
        for term in terms:
            options = [
                (share * rarity(f) * index[f].weight, f)
                for f, share in term.features.items()
                if f in index
            ]
            if options:
                strength, feature = max(options)
                # Saying one thing twice is less than saying two things.
                evidence.append((strength / (1 + matched[feature]), term, index[feature]))
                matched[feature] += 1
        if not evidence:
            continue
        # One telling word outweighs several stray ones.
        support = sum(strength**_EMPHASIS for strength, *_ in evidence) ** (1 / _EMPHASIS)
        against, objection = max(
            (_objection(line, terms, index), line) for line in ("", *template.manifest.not_for)
        )
        net = support - 0.6 * against
        is_ruled_out = against >= 0.6 and against > 0.8 * support
        score = (support if is_ruled_out else net) / (
            _HALF_SCORE + (support if is_ruled_out else max(0, net))
        )
        if score >= _LEAST_SCORE or is_ruled_out:
            reason = _explain(evidence, objection if against >= 0.3 else None)
            ranked.append(
                Ranked(template, round(score, 3), reason, objection if is_ruled_out else None)
            )
    return sorted(ranked, key=lambda each: (-each.score, each.template.manifest.id))


@functools.lru_cache(maxsize=2**15)
def _terms(text: str) -> tuple[Term, ...]:
    return tuple(terms_of(text))


def _index(template: Template, wanted: set[str]) -> dict[str, _Mention]:
    """Where the template mentions each wanted feature most prominently."""
    manifest = template.manifest
    texts = {
        "name": dict.fromkeys([manifest.name.lower(), manifest.id.replace("-", " ")]),
        "tags": manifest.tags,
        "best_for": manifest.best_for,
        "description": [manifest.description],
        "category": [manifest.category or ""],
    }
    mentions: dict[str, list[_Mention]] = {}
    for field, lines in texts.items():
        for term in (term for line in lines for term in _terms(line)):
            for feature in wanted.intersection(term.features):
                weight = _FIELD_WEIGHTS[field] * math.sqrt(term.features[feature])
                mentions.setdefault(feature, []).append(_Mention(weight, field, term.text))
    index = {}
    for feature, found in mentions.items():
        best = max(found, key=lambda mention: mention.weight)
        index[feature] = attrs.evolve(
            best, weight=best.weight * (1 + _REPEAT_BONUS * math.log2(len(found)))
        )
    return index


def _objection(line: str, terms: list[Term], index: dict[str, _Mention]) -> float:
    """How much of a `not_for` line the intent says. Words that are also to its credit prove nothing."""
    own = [term for term in _terms(line) if not any(feature in index for feature in term.features)]
    said = [
        max(
            (term.features.get(feature, 0) for term in terms for feature in each.features),
            default=0,
        )
        for each in own
    ]
    return sum(said) * math.sqrt(sum(map(bool, said)) / len(said)) if said else 0


def _explain(evidence: list[tuple[float, Term, _Mention]], objection: str | None) -> str:
    strongest = sorted(evidence, key=lambda each: -each[0])[:4]
    parts = [
        f'"{term.text}" is in its {mention.field}'
        if term.text == mention.text
        else f'"{term.text}" is like "{mention.text}" in its {mention.field}'
        for _, term, mention in strongest
    ]
    return "; ".join([*parts, *([f'but it is not for "{objection}"'] if objection else [])])
