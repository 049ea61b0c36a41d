"""The pages as a part of the web application."""

from urllib.parse import unquote

from fastapi import FastAPI

from take0.board.options import Options
from take0.board.pages import account, assets, boards, browsing, discord_sign_in, run_page, sign_in
from take0.board.pages.visit import root_of


def add_pages(app: FastAPI, options: Options) -> None:
    app.root_path = unquote(root_of(options))  # so a proxy may pass the public URL's path on, or cut it off
    app.router.redirect_slashes = False  # its redirects would leave that path out
    for routes in (boards, browsing, run_page, assets, sign_in, account):
        app.include_router(routes.router, include_in_schema=False)
    if options.has_discord:
        app.include_router(discord_sign_in.router, include_in_schema=False)
