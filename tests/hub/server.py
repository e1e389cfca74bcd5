"""The double's HTTP: the API under /api/v3 as on GitHub Enterprise, downloads, and git's own protocol."""

import base64
import importlib
import json
import os
import re
import subprocess
import time
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from hub import schemas
from hub.routing import ROUTES, RefusalError, Reply, Request, found

_API = re.compile(r"/api/(v3|uploads)(/.*)")
_GIT = re.compile(r"/([^/]+/[^/]+?)(?:\.git)?/(info/refs|git-upload-pack|git-receive-pack)")


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, hub):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.hub = hub
        for file in sorted(Path(__file__).parent.glob("api_*.py")):
            importlib.import_module(f"hub.{file.stem}")

    def handle_error(self, request, client_address):
        """A client that is killed, or gives up, leaves broken connections behind."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        hub, address = self.server.hub, urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        request = Request(hub, self.command, unquote(address.path), query, self.headers, self.content())
        hub.requests.append(request)
        try:
            reply = _reply(request)
        except Exception:
            hub.violations.append(f"The double failed at {self.command} {self.path}:\n{traceback.format_exc()}")
            reply = RefusalError(400, "The double failed").reply
        if reply == "drop":
            self.close_connection = True
            return
        data = b"" if reply.body is None else reply.body
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        # These come with every reply, so alone they do not mean that the limit is spent.
        limits = {"x-ratelimit-remaining": "999", "x-ratelimit-reset": str(int(time.time()) + 3600)}
        headers = {"Content-Type": "application/json", **limits, **reply.headers, "Content-Length": str(len(data))}
        request.status = reply.status
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond

    def content(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while not chunks or chunks[-1]:
            chunks.append(self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2])
        return b"".join(chunks)

    def log_message(self, format, *args):
        pass


def _reply(request):
    hub, answer = request.hub, _choose(request)
    fault = hub.fault_for(request.operation) if request.operation else None
    if not (reply := fault and not fault.after and fault.strike()):
        with hub.lock:
            try:
                _identify(request)
                reply = answer()
            except RefusalError as refusal:
                reply = refusal.reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        reply = fault.strike() if fault and fault.after else reply
    if reply != "drop" and any(each.operation == request.operation for each in ROUTES):
        faults = schemas.reply_faults(request.operation, reply.status, reply.body)
        hub.violations += [f"The reply to {request.operation}: {each}" for each in faults]
    return reply


def _choose(request):
    if api := _API.fullmatch(request.path):
        request.uploading, request.path = api[1] == "uploads", api[2]
        for route in ROUTES:
            if route.method == request.method and (match := route.pattern.fullmatch(request.path)):
                request.operation = route.operation
                return lambda: _api(request, route, match.groupdict())
        request.hub.violations.append(f"The double has no route for {request.method} {request.path}")
    elif match := _GIT.fullmatch(request.path):
        pushing = "git-receive-pack" in (match[2], request.query.get("service"))
        if request.method == "POST":
            request.operation = "git.push" if pushing else "git.fetch"
        return lambda: _git(request, *match.groups(), pushing)
    elif page := re.fullmatch(r"/pages/([^/]+/[^/]+)/(.+)", request.path):
        site = request.hub.repositories[page[1].lower()].live_site
        return lambda: Reply(found(site.get(page[2])), 200, {"Content-Type": "text/plain"})
    elif request.path in request.hub.downloads:
        request.operation = "download"
    return lambda: Reply(found(request.hub.downloads.get(request.path)), 200, {"Content-Type": "application/x-gzip"})


def _identify(request):
    if given := request.headers.get("Authorization"):
        scheme, _, token = given.partition(" ")
        token = base64.b64decode(token).decode().partition(":")[2] if scheme.lower() == "basic" else token
        if not (known := request.hub.tokens.get(token)):
            raise RefusalError(401, "Bad credentials")
        request.token = known


def _api(request, route, parameters):
    if request.data and route.operation != "repos.upload_release_asset":
        request.body = json.loads(request.data)
    if faults := schemas.request_faults(route.operation, request.query, request.body):
        request.hub.violations += [f"The request for {route.operation}: {each}" for each in faults]
        raise RefusalError(422, "Invalid request.", *faults)
    request.body = request.body or {}
    if "repo" in parameters:
        name = f"{parameters.pop('owner')}/{parameters.pop('repo')}"
        request.repository = repository = found(request.hub.repositories.get(name.lower()))
        if repository.unready and "contents" in route.job:
            repository.unready -= 1
            raise RefusalError(409, "Git Repository is empty.")
    request.require(route.job, route.role)
    return route.answer(request, **parameters)


def _git(request, name, service, pushing):
    request.repository = repository = found(request.hub.repositories.get(name.lower()))
    if (pushing or repository.private) and not request.token:
        return Reply(b"", 401, {"WWW-Authenticate": 'Basic realm="GitHub"'})
    try:
        request.require(*(("contents:write", "write") if pushing else ("contents:read", None)))
    except RefusalError:
        return Reply(f"Permission to {name}.git denied.".encode(), 403, {"Content-Type": "text/plain"})
    asked = re.findall(rb"[0-9a-f]{40} [0-9a-f]{40} refs/heads/([^\0\n ]+)", request.data.partition(b"PACK")[0])
    guarded = [each.decode() for each in asked if pushing and repository.protects(each.decode(), request.account)]
    variables = {
        "PATH": os.environ["PATH"],
        "GIT_PROJECT_ROOT": str(request.hub.root),
        "GIT_HTTP_EXPORT_ALL": "1",
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
        "GIT_CONFIG_PARAMETERS": " ".join(f"'receive.hiderefs=refs/heads/{branch}'" for branch in guarded),
        "PATH_INFO": f"/{repository.path.name}/{service}",
        "QUERY_STRING": urlencode(request.query),
        "REQUEST_METHOD": request.method,
        "REMOTE_USER": "pusher",
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
    }
    before = repository.refs() if request.operation == "git.push" else None
    output = subprocess.run(["git", "http-backend"], input=request.data, capture_output=True, env=variables).stdout
    for ref, sha in repository.refs().items() if before is not None else ():
        if before.get(ref) != sha:
            repository.moved(ref, before.get(ref), sha, request.account)
    head, _, body = output.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
    return Reply(body, int(headers.pop("Status", "200")[:3]), headers)
