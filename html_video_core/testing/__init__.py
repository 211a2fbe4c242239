"""Help for testing plugins against real output. It needs pytest."""

import pytest

pytest.register_assert_rewrite(f"{__name__}.conformance")

from .conformance import EngineConformance  # noqa: E402
from .decoding import SAMPLE_RATE, psnr, read_frames, read_sound  # noqa: E402

__all__ = ["SAMPLE_RATE", "EngineConformance", "psnr", "read_frames", "read_sound"]
