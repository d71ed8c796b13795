"""The pages behind a sign-in."""

from fastapi import FastAPI


def install(app: FastAPI) -> None:
    """Adds the routes, and tells the site how to know a visitor."""
