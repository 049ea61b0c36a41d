"""A screen's commands: what each action does there. One list feeds its shortcuts, hint bar and help."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from take0.ui.input.bindings import Action
from take0.ui.input.keyboard import Key


class Command(NamedTuple):
    """An action with its meaning on one screen. Without `hint` it is listed in the help alone."""

    action: Action
    label: str
    run: Callable[[], object]
    hint: bool = True


Hint = list[tuple[str, Command]]  # commands that share a label, each with the key to show for it


def command_for(key: Key, commands: Iterable[Command]) -> Command | None:
    """The first command that has the key. A key that repeats runs only an action that allows it."""
    command = next((command for command in commands if key.shortcut in command.action.keys), None)
    return command if command and key.asks_for(command.action) else None


def hints(
    commands: Iterable[Command], taken: Iterable[str] = (), every: bool = False, on_pad: Collection[str] = ()
) -> list[Hint]:
    """The hinted commands, or `every` one, each shown with its first key that nothing before it has `taken`.

    While a pad is in use, `on_pad` has the keys that it can press. They come first, and only they are hinted.
    """
    taken = set(taken)
    by_label: dict[str, Hint] = {}
    for command in commands:
        free = [key for key in command.action.keys if key not in taken]
        usable = [key for key in free if key in on_pad] or (free if every or not on_pad else [])
        taken.update(command.action.keys)
        if usable and (command.hint or every):
            by_label.setdefault(command.label, []).append((usable[0], command))
    return list(by_label.values())
