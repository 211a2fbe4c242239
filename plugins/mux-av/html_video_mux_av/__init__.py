"""Writes video files with PyAV."""

from collections.abc import Iterable

from html_video_hookspecs import Check, Context, Format, Muxed, MuxJob, hookimpl

from .recipes import RECIPES

html_video_api = 1


@hookimpl
def describe_formats() -> Iterable[Format]:
    return [recipe.format for recipe in RECIPES.values()]


@hookimpl
def mux(job: MuxJob, context: Context) -> Muxed:
    from .writing import write

    return write(job, RECIPES[job.format.id], context)


@hookimpl
def doctor_check() -> Iterable[Check]:
    import av

    absent = sorted(
        {
            codec
            for recipe in RECIPES.values()
            for codec in (recipe.codec, recipe.audio_codec)
            if codec
        }
        - av.codecs_available
    )
    if absent:
        hint = "python -m pip install --force-reinstall --only-binary av av"
        yield Check("pyav", "error", f"built without {', '.join(absent)}", av.__version__, hint)
    else:
        yield Check("pyav", "ok", version=av.__version__)
