"""A private X display whose screen is a file that we map into memory."""

import mmap
import os
import secrets
import struct
import subprocess

from html_video_hookspecs import HtmlVideoError, Size

from ..scratch import Scratch

# Room below the picture for the marker. Chromium's window is also a pixel short each way.
MARGIN = Size(2, 4)


class Display:
    def __init__(self, xvfb: str, size: Size, scratch: Scratch) -> None:
        authority = scratch.path / "Xauthority"
        authority.write_bytes(_authority_entry())
        screen = f"{size.width + MARGIN.width}x{size.height + MARGIN.height}x24"
        reader, writer = os.pipe()
        with open(reader, "rb") as announcements:
            try:
                scratch.spawn(
                    [
                        *(xvfb, "-displayfd", str(writer), "-auth", str(authority)),
                        *("-screen", "0", screen, "-fbdir", str(scratch.path), "-nocursor"),
                        # What is left is the abstract socket, which leaves no file behind.
                        *("-nolisten", "tcp", "-nolisten", "unix", "-noreset"),
                        *("-s", "0", "-extension", "GLX"),
                    ],
                    pass_fds=[writer],
                    stderr=subprocess.DEVNULL,
                )
            finally:
                os.close(writer)
            number = announcements.readline().decode().strip()
        if not number:
            raise HtmlVideoError(
                "render-failed",
                "Xvfb did not start.",
                "Use --capture screenshot, or reinstall Xvfb.",
            )
        self.environment = {"DISPLAY": f":{number}", "XAUTHORITY": str(authority)}

        with (scratch.path / "Xvfb_screen0").open("rb") as file:
            screen_file = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        # An XWD file: a header, a colour map of 12-byte entries, then BGRX rows.
        header = struct.unpack(">25I", screen_file[:100])
        header_size, self.stride, colours = header[0], header[12], header[19]
        self.pixels = screen_file[header_size + 12 * colours :]


def _authority_entry() -> bytes:
    """A cookie for any address and display number. Without it, no one may connect."""
    any_family = struct.pack(">H", 0xFFFF)
    fields = [b"", b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16)]
    return any_family + b"".join(struct.pack(">H", len(field)) + field for field in fields)
