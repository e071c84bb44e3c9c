"""A loopback stand-in for GitHub's comment API, alive for one command.

usage: fake_github.py COMMENTS.json COMMAND...
The token "writer" may write; any other may only read.
"""
import http.server
import json
import os
import pathlib
import subprocess
import sys
import threading
import urllib.parse

state = pathlib.Path(sys.argv[1])
comments = json.loads(state.read_text())


class Handler(http.server.BaseHTTPRequestHandler):
    def reply(self, status, value):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def do_GET(self):
        url = urllib.parse.urlparse(self.path)
        if url.path != "/repos/team/app/issues/7/comments":
            return self.reply(404, {})
        query = dict(urllib.parse.parse_qsl(url.query))
        size, page = int(query.get("per_page", 30)), int(query.get("page", 1))
        self.reply(200, comments[size * (page - 1):size * page])

    def write(self, change):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if self.headers["Authorization"] != "Bearer writer":
            return self.reply(403, {})
        if len(body) > 65536:
            return self.reply(422, {})
        change(body)
        self.reply(200, {})

    def do_POST(self):
        assert self.path == "/repos/team/app/issues/7/comments"
        self.write(lambda body: comments.append({"id": len(comments), "body": body}))

    def do_PATCH(self):
        index = int(self.path.removeprefix("/repos/team/app/issues/comments/"))
        self.write(lambda body: comments[index].update(body=body))

    def log_message(self, *_):
        pass


server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
address = {"GITHUB_API_URL": f"http://127.0.0.1:{server.server_port}", "no_proxy": "127.0.0.1"}
status = subprocess.run(sys.argv[2:], env=os.environ | address).returncode
state.write_text(json.dumps(comments))
sys.exit(status)
