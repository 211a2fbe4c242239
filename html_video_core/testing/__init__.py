"""Help for testing plugins against real output."""

from .decoding import SAMPLE_RATE, psnr, read_frames, read_sound

__all__ = ["SAMPLE_RATE", "psnr", "read_frames", "read_sound"]
