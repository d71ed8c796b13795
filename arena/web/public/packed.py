"""A response that is made and compressed once, and sent many times."""

import gzip
import hashlib
import io
from collections.abc import Iterable

from starlette.requests import Request
from starlette.responses import Response


class Packed:
    def __init__(self, pieces: Iterable[str], media_type: str) -> None:
        packed = io.BytesIO()
        with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=3, mtime=0) as file:
            for piece in pieces:
                file.write(piece.encode())
        self._body, self._media_type = packed.getvalue(), media_type
        self.tag = f'W/"{hashlib.sha256(self._body).hexdigest()[:20]}"'

    def response(self, request: Request) -> Response:
        headers = {"ETag": self.tag, "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == self.tag:
            return Response(None, 304, headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(gzip.decompress(self._body), 200, headers, self._media_type)
        return Response(self._body, 200, {**headers, "Content-Encoding": "gzip"}, self._media_type)
