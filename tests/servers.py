"""A loopback web server that plays a remote host, and notes what it is asked."""

import threading
import time

from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response


class RemoteHost:
    def __init__(self):
        self.answers, self.asked, self.delay = {}, [], 0
        self._server = make_server("127.0.0.1", 0, self._answer, threaded=True)
        self.host = f"127.0.0.1:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def serve(self, path, body, content_type="text/plain", status=200, **headers):
        self.answers[path] = (
            body,
            status,
            {"Access-Control-Allow-Origin": "*", **headers},
            None,
            content_type,
        )
        return self.url(path)

    def url(self, path):
        return f"http://{self.host}{path}"

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, environ, start_response):
        request = Request(environ)
        self.asked.append((request.method, request.path, request.get_data(), str(request.headers)))
        time.sleep(self.delay)
        return Response(*self.answers.get(request.path, ("", 404)))(environ, start_response)
