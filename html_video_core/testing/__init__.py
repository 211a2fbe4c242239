"""Help for testing plugins against real output."""

from .decoding import psnr, read_frames

__all__ = ["psnr", "read_frames"]
