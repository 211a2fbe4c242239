"""The action that finds templates by intent."""

from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import Finding, Manifest, option

from .. import limits
from ..catalog import Catalog
from ..context import ActionContext
from ..geometry import parse_aspect, supports_aspect
from .listing import installed_engines


@attrs.frozen
class SearchRequest:
    intent: str = option(
        attrs.NOTHING, "What the video should show, in English or Chinese.", metavar="TEXT"
    )
    tag: tuple[str, ...] = option((), "Only templates with this tag.", metavar="TAG")
    category: str | None = option(None, "Only templates of this category.", metavar="NAME")
    aspect: str | None = option(None, "Only templates that work at this aspect.", metavar="W:H")
    license_allow: str | None = option(None, "Only these licences, as SPDX ids.", metavar="A,B")
    commercial: bool = option(False, "Only templates that allow commercial use.")
    top: int = option(5, "How many to give.", metavar="N")


@attrs.frozen
class Match:
    id: str
    name: str
    engine: str
    engine_installed: bool
    score: float
    score_reason: str
    preview_poster: Path | None
    best_for: tuple[str, ...]


@attrs.frozen
class FilteredOut:
    id: str
    reason: str


@attrs.frozen
class SearchResult:
    matches: list[Match]
    filtered_out: list[FilteredOut]
    diagnostics: list[Finding]
    status: Literal["ok"] = "ok"


def search_templates(request: SearchRequest, context: ActionContext) -> SearchResult:
    """Find the templates that fit what someone wants to show."""
    from ..search import rank

    limits.require_within("--top", request.top, 1, 1000)
    limits.require_within(
        "The length of --intent", len(request.intent.strip()), 1, limits.MAX_INTENT_CHARACTERS
    )
    aspect = parse_aspect(request.aspect) if request.aspect else None
    catalog, installed = Catalog(context), installed_engines(context)
    matches: list[Match] = []
    filtered_out = []
    for ranked in rank(request.intent, catalog.templates):
        manifest = ranked.template.manifest
        if reason := _failed_filter(request, aspect, manifest) or (
            ranked.objection and f'it is not for "{ranked.objection}"'
        ):
            filtered_out.append(FilteredOut(manifest.id, reason))
        elif len(matches) < request.top:
            is_installed = manifest.engine in installed
            poster = ranked.template.poster
            matches.append(
                Match(
                    manifest.id,
                    manifest.name,
                    manifest.engine,
                    is_installed,
                    ranked.score,
                    ranked.reason,
                    poster,
                    manifest.best_for,
                )
            )
    return SearchResult(matches, filtered_out[: max(20, request.top)], catalog.findings)


def _failed_filter(request: SearchRequest, aspect: float | None, manifest: Manifest) -> str | None:
    licence = manifest.license.spdx or "not stated"
    allowed = [name.strip().casefold() for name in (request.license_allow or licence).split(",")]
    if absent := [
        tag for tag in request.tag if tag.casefold() not in map(str.casefold, manifest.tags)
    ]:
        return f"it lacks the tag {absent[0]}"
    if request.category and request.category.casefold() != (manifest.category or "").casefold():
        return f"its category is {manifest.category or 'not stated'}"
    if aspect and not supports_aspect(manifest.output, aspect):
        return f"it does not support the aspect {request.aspect}"
    if licence.casefold() not in allowed:
        return f"its licence is {licence}"
    if request.commercial and not manifest.license.commercial_use:
        return f"its licence ({licence}) does not allow commercial use"
    return None
