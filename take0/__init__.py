"""Take 0, a keyboard rhythm game. The public Python surface is listed in docs/architecture.md."""

from take0.files.errors import Take0Error

__version__ = "0.1.0"
__all__ = ["Take0Error", "__version__"]
