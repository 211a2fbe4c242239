"""Chromium's command line, and why."""

from html_video_hookspecs import Size

_QUIET = [
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-field-trial-config",
    "--disable-hang-monitor",
    "--disable-back-forward-cache",
    "--metrics-recording-only",
    "--password-store=basic",
    "--use-mock-keychain",
    "--deny-permission-prompts",
    "--mute-audio",
    "--disk-cache-size=1",
]

_UNTHROTTLED = [
    "--disable-gpu-vsync",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
]

_EXACT = [
    "--disable-gpu",
    "--enable-unsafe-swiftshader",  # WebGL with no GPU.
    "--force-gpu-mem-available-mb=4096",  # With less, many full-frame layers leave holes.
    "--disable-site-isolation-trials",  # A frame in another process would be drawn late.
    "--disable-checker-imaging",  # Otherwise a large image is left out of its first frame.
    "--disable-threaded-animation",
    "--disable-partial-raster",  # Its edges depend on what was drawn before.
    "--disable-smooth-scrolling",
    "--disable-lcd-text",
    "--font-render-hinting=none",
    "--enable-font-subpixel-positioning",
    "--force-color-profile=srgb",
    "--force-device-scale-factor=1",
    "--hide-scrollbars",
    "--lang=en-US",
    "--blink-settings=defaultTextEncodingName=UTF-8,lazyLoadEnabled=false,"
    "mediaControlsEnabled=false",
]

# The renderer fetches for the page, so the browser itself needs no way out.
_CONFINED = [
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]

_DISABLED_FEATURES = [
    # Browser furniture that would start processes of its own, or draw over the page.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIReloadButton",
    "InitialWebUI",
    "SpareRendererForSitePerProcess",
    "Translate",
    "MediaRouter",
    "OptimizationHints",
    "AimEnabled",
    "LensOverlay",
    "PaintHolding",
    "IsolateSandboxedIframes",
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "LocalNetworkAccessChecks",
]


def switches(window: Size | None, resolver_rules: tuple[str, ...], *, is_paced: bool) -> list[str]:
    """`window` is None for a headless browser. A host that no rule maps does not resolve."""
    mode = (
        [
            "--kiosk",
            "--test-type",
            "--ozone-platform=x11",
            "--window-position=0,0",
            f"--window-size={window.width},{window.height}",
        ]
        if window
        else ["--headless"]
    )
    return [
        *mode,
        *_QUIET,
        *_UNTHROTTLED,
        *([] if is_paced else ["--disable-frame-rate-limit"]),
        *_EXACT,
        *_CONFINED,
        f"--disable-features={','.join(_DISABLED_FEATURES)}",
        f"--host-resolver-rules={', '.join([*resolver_rules, 'MAP * ~NOTFOUND'])}",
    ]
