"""The rows of the board's page, and what they do."""

import threading
import time
from dataclasses import dataclass
from functools import partial

from take0.files.errors import Take0Error
from take0.online.account import Account, revoke
from take0.online.address import short
from take0.online.bests import BestsUpload, find_bests
from take0.online.boards import Boards
from take0.online.courier import Courier
from take0.screens.settings.board.card import draw_account, draw_invitation
from take0.screens.settings.board.signing import SigningDialog
from take0.store.library.scanning import Library
from take0.store.profile import Profile
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.dialog import Choice, Dialog, tell
from take0.ui.widgets.form import Button, Row
from take0.ui.widgets.jobs import Job, Progress, run_job


@dataclass(eq=False)
class BoardPage:
    app: App
    boards: Boards
    profile: Profile
    library: Library

    def __post_init__(self) -> None:
        self._last: Account | None = None  # whose address and name the dialog offers
        self._revoking: Job[bool] | None = None

    def rows(self) -> list[Row]:
        account, courier = self.boards.account, self.boards.courier
        sign_in = partial(self._ask_to_sign_in, is_new=False)
        if account is None or courier is None:
            new = "Ask the board's owner for its address, and choose a name and a password."
            known = "If you joined with Discord, your password is a one-time code from the board's account web page."
            return [
                Button("Join a board", new, "Sign up", partial(self._ask_to_sign_in, is_new=True)),
                Button("I have a name on a board", known, "Sign in", sign_in),
            ]
        waits = "Runs wait here while the board can't be reached, and go by themselves later."
        web = f"Take your data, sign out other computers or delete your account, at {account.web_page}"
        leave = "Nothing more is sent. Your runs stay on the board, and your scores on this computer."
        first = Button("Runs that wait", waits, "Send now", courier.check)
        if courier.needs_sign_in:
            first = Button("Sign in again", "The runs that wait are then sent.", "Sign in", sign_in)
        return [
            first,
            self._bests_row(courier),
            Button("Your account on the web", web, "Open", partial(self._open_in_browser, account.web_page)),
            Button("Sign out", leave, "Sign out", partial(self._ask_to_sign_out, account, courier)),
        ]

    def check(self) -> None:
        """The page has been opened, so it should show how the board is now."""
        if self.boards.courier:
            self.boards.courier.check()

    def update(self) -> None:
        if (job := self._revoking) and job.done:
            self._revoking = None
            if not job.result():
                self.app.warn("The board couldn't be told. You can end this sign-in on its account page.")

    def draw_card(self, canvas: Canvas) -> None:
        if self.boards.account and self.boards.courier:
            draw_account(canvas, self.boards.account, self.boards.courier)
        else:
            draw_invitation(canvas)

    def _ask_to_sign_in(self, is_new: bool) -> None:
        self.app.push(SigningDialog(self.app, is_new, self.boards.account or self._last, self._take))

    def _take(self, account: Account) -> None:
        self.boards.switch_to(account)
        self.app.toasts.show(f"You are {account.name} on {short(account.address)}.")

    def _ask_to_sign_out(self, account: Account, courier: Courier) -> None:
        message = f"You need your password to sign in as {account.name} again."
        if courier.waiting:
            message += f" The runs that wait ({courier.waiting:,}) are kept until then."
        choices = [
            Choice("Stay signed in", action=Menu.BACK),
            Choice("Sign out", partial(self._sign_out, account)),
        ]
        self.app.push(Dialog(self.app, "Sign out?", message, choices, theme.ORANGE))

    def _sign_out(self, account: Account) -> None:
        try:
            self.boards.switch_to(None)
        except Take0Error as error:
            tell(self.app, "Not signed out", error.brief)
        else:
            self._last, self._revoking = account, Job(lambda _: revoke(account))

    def _bests_row(self, courier: Courier) -> Row:
        if courier.upload and not courier.upload.is_over:
            about = "This goes on between songs. If you stop or quit, the next try skips what the board has."
            return Button("Posting earlier bests", about, "Stop", partial(courier.post_bests, None))
        about = "Your best ranked run of each chart, and your best runs in the crypt."
        find = partial(
            run_job, self.app, "Finding your bests", self._find_bests, partial(self._offer, courier)
        )
        return Button("Post earlier bests", about, "Post", find)

    def _find_bests(self, progress: Progress) -> BestsUpload:
        self.library.wanted = True
        while self.library.scanning:
            read, to_read = self.library.progress or (0, 1)
            progress(read / to_read)
            time.sleep(0.02)
        return find_bests(self.profile, self.library.songs)

    def _offer(self, courier: Courier, upload: BestsUpload) -> None:
        gone = (
            f" Left out, as their charts aren't in your library: {upload.chartless:,}."
            if upload.chartless
            else ""
        )
        if not upload.total:
            tell(self.app, "Nothing to post", f"You have no ranked run to post yet.{gone}", theme.CYAN)
            return
        message = f"Bests found: {upload.total:,}. Everyone on the board can then see and race them.{gone}"
        choices = [
            Choice("Post them", partial(courier.post_bests, upload)),
            Choice("Not now", action=Menu.BACK),
        ]
        self.app.push(Dialog(self.app, "Post your bests?", message, choices))

    def _open_in_browser(self, address: str) -> None:
        import webbrowser  # it looks for every browser as it starts

        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        self.app.toasts.show(f"Opening {address} in your browser.")
