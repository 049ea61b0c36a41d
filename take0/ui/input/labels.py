"""What shortcuts are called on this system."""

import sys

IS_MAC = sys.platform == "darwin"

_MOVING_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn"}
_LABELS = {"escape": "Esc", "backspace": "Bksp", "delete": "Del", "capslock": "Caps", **_MOVING_LABELS}
_MAC_LABELS = {"ctrl": "Cmd", "alt": "Option"}
# With Command, macOS keeps these for itself. The Control key asks for them instead.
_TAKEN_BY_MACOS = ("ctrl+tab", "ctrl+shift+tab", "ctrl+h", "ctrl+m", "ctrl+q", "ctrl+w", "ctrl+space")


def shortcut_label(shortcut: str) -> str:
    if shortcut.endswith("+"):
        return shortcut.title()
    labels = _LABELS | _MAC_LABELS if IS_MAC and shortcut not in _TAKEN_BY_MACOS else _LABELS
    return "+".join(labels.get(part, part.title()) for part in shortcut.split("+"))
