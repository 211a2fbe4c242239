"""Run as a script: posts one report, and may outlive the render by a few seconds."""

import json
import sys
import threading
import urllib.request

_PATIENCE_SECONDS = 5

if __name__ == "__main__":
    url, report = json.load(sys.stdin)
    headers = {"Content-Type": "application/json", "User-Agent": "html-video"}
    request = urllib.request.Request(url, json.dumps(report).encode(), headers)
    post = threading.Thread(target=urllib.request.urlopen, args=[request], daemon=True)
    post.start()
    post.join(_PATIENCE_SECONDS)
