import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import httpx
import pytest


@pytest.fixture
def oxigraph(tmp_path):
    """The endpoint of a new `oxigraph serve` on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    program = Path(sys.executable).with_name("oxigraph")
    command = [program, "serve", "--location", tmp_path / "server", "--bind", address]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with suppress(httpx.TransportError):
                    httpx.get(f"http://{address}/")
                    break
                time.sleep(0.05)
            yield f"http://{address}/sparql"
        finally:
            server.kill()


@pytest.fixture
def go_between(oxigraph):
    """Makes a loopback proxy of the server. `meddle(form, headers, forward)` gives the answer."""

    def forward(form):
        accept = {"Accept": "application/sparql-results+json"}
        answer = httpx.post(oxigraph, data=form, headers=accept)
        return answer.status_code, answer.content

    def start(meddle):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"])).decode()
                form = {name: values[0] for name, values in parse_qs(body).items()}
                status, content = meddle(form, self.headers, forward)
                self.send_response(status)
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *arguments):
                pass

        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/sparql"

    with ExitStack() as stack:
        yield start
