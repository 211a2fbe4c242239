"""The lint-pack action."""

import collections
from pathlib import Path
from typing import Literal

import attrs

from html_video_hookspecs import MANIFEST_NAME, Context, Finding, HtmlVideoError, option

_NOT_SOURCE = {"node_modules", "build", "dist", "site-packages"}


@attrs.frozen
class LintRequest:
    path: Path | None = option(None, "A pack's folder, or one template's.", cli="argument")
    posters: bool = option(False, "Make each poster again.")
    measure: bool = option(False, "Time a full render of each, and write it in the manifest.")


@attrs.frozen
class LintResult:
    status: Literal["ok", "warning", "error"]
    templates: list[str]
    findings: list[Finding]


def lint_pack(request: LintRequest, context: Context) -> LintResult:
    """Check a pack's manifests, render every example, and remake the posters if asked."""
    from .template_review import Review

    root = (context.cwd / (request.path or ".")).resolve()
    folders = [
        manifest.parent
        for manifest in sorted(root.rglob(MANIFEST_NAME))
        if not any(
            part.startswith(".") or part in _NOT_SOURCE for part in manifest.relative_to(root).parts
        )
    ]
    if not folders:
        raise HtmlVideoError(
            "invalid-input",
            f"There is no {MANIFEST_NAME} under {root}.",
            "Give a pack's or a template's folder.",
        )
    reviews = [Review(folder, context) for folder in folders]
    for review in reviews:
        review.run(posters=request.posters, measure=request.measure)
    findings = [finding for review in reviews for finding in review.findings]
    for name, count in collections.Counter(review.id for review in reviews).items():
        if count > 1:
            places = " and ".join(str(review.folder) for review in reviews if review.id == name)
            findings.append(
                Finding("error", "duplicate-id", f"{name}: used by {places}", "Rename one.")
            )
    severities = {finding.severity for finding in findings}
    status: Literal["ok", "warning", "error"] = (
        "error" if "error" in severities else "warning" if "warning" in severities else "ok"
    )
    return LintResult(status, [review.id for review in reviews], findings)
