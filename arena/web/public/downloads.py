"""Files to take away."""

import json
from typing import Literal

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, Response

from arena.messages import Message
from arena.model.privacy import public_record
from arena.ranking import formats
from arena.store import matches
from arena.store.database import Store
from arena.web.public import documents
from arena.web.public.dependencies import Listed, Public
from arena.web.public.packed import Packed

router = APIRouter()

Separator = Literal["comma", "semicolon"]


@router.get("/runs/{run}/standings.csv")
def standings_csv(listing: Listed, public: Public, separator: Separator = "comma") -> Response:
    text = formats.to_csv(public.results_of(listing).standings())
    return _spreadsheet(text, separator, f"run-{listing.run.id}-standings.csv")


@router.get("/runs/{run}/standings.json")
def standings_json(listing: Listed, public: Public) -> Response:
    response = JSONResponse(formats.to_json(public.results_of(listing).standings()))
    return _attached(response, f"run-{listing.run.id}-standings.json")


@router.get("/runs/{run}/matches.csv")
def matches_csv(listing: Listed, public: Public, separator: Separator = "comma") -> Response:
    text = documents.matches_csv(public.results_of(listing).summaries())
    return _spreadsheet(text, separator, f"run-{listing.run.id}-matches.csv")


@router.get("/runs/{run}/records.jsonl")
def records(request: Request, listing: Listed, public: Public) -> Response:
    def pack(store: Store) -> Packed:
        public = map(public_record, matches.records(store, listing.run))
        lines = (json.dumps(record.to_json(), separators=(",", ":")) + "\n" for record in public)
        return Packed(lines, "application/jsonl")

    results = public.results_of(listing)
    if not listing.offers_records:
        raise HTTPException(
            404, Message("Records can be downloaded once a run has finished, up to 20,000 matches.")
        )
    response = results.remember("records", pack, bulky=True).response(request)
    return _attached(response, f"run-{listing.run.id}-records.jsonl")


@router.get("/season.csv")
def season_csv(public: Public, separator: Separator = "comma") -> Response:
    return _spreadsheet(documents.season_csv(public.season()), separator, "season.csv")


@router.get("/season.json")
def season_json(public: Public) -> Response:
    return _attached(JSONResponse(documents.season_json(public.season())), "season.json")


def _spreadsheet(text: str, separator: Separator, name: str) -> Response:
    if separator == "semicolon":
        text = documents.with_semicolons(text)
    # Excel knows UTF-8 only by its byte-order mark.
    return _attached(Response(text.encode("utf-8-sig"), media_type="text/csv"), name)


def _attached(response: Response, name: str) -> Response:
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
