"""What an owner chooses when starting a board."""

from msgspec import Struct


class Options(Struct, frozen=True, kw_only=True):
    """`public_url` is the address that players use, with no slash at its end, or empty if it isn't known.

    `judges` is the number of judging processes of each worker.
    """

    database: str
    name: str = "Take 0 board"
    public_url: str = ""
    judges: int = 1
    posts_per_minute: int = 60
    sign_ups_per_hour: int = 60
    discord_client_id: str = ""
    discord_client_secret: str = ""
    discord_url: str = "https://discord.com"

    @property
    def has_discord(self) -> bool:
        return bool(self.discord_client_id and self.discord_client_secret and self.public_url)
