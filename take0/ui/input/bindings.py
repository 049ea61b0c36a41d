"""The binding table: everything that a player can ask for, and the keys that ask for it.

Screens name actions, never keys. The lane and fever keys come from the settings. Any key can be one, and
during a song it then does nothing else.
"""

from take0.ui.input.labels import shortcut_label


class Action:
    """Something that a player can ask for. `keys` are alternatives with spaces between; the first is shown."""

    def __init__(self, keys: str, repeats: bool = False) -> None:
        self.keys = keys.split()
        self.key = self.keys[0]
        self.repeats = repeats

    def __str__(self) -> str:
        """Its key as a sentence names it, which differs on a Mac."""
        return shortcut_label(self.key)


# The controls of a pad that stand for each key, and so ask for that key's actions. The first is shown.
# Every other command is chosen from the help list.
PAD_KEYS = {
    "up": "up ls_up",
    "down": "down ls_down",
    "left": "left ls_left",
    "right": "right ls_right",
    "enter": "a",
    "escape": "b",
    "space": "x",
    "f1": "y back",
    "pause": "start",
    "shift+tab": "lb",
    "tab": "rb",
    "pageup": "lt",
    "pagedown": "rt",
}
NUMBERED_PAD_KEYS = {  # seven buttons are enough for the menus, since an arcade controller may have no stick
    "enter": "button1",
    "escape": "button2",
    "f1": "button3 button10",
    "up": "button4 axis2- turn-",
    "down": "button6 axis2+ turn+",
    "left": "button5 axis1-",
    "right": "button7 axis1+",
    "tab": "button8",
    "pause": "button9",
}
# During a song, only these are commands: the rest are lanes, or lie too near them.
PAD_KEYS_IN_A_SONG = {"pause": "start", "f1": "back"}
NUMBERED_PAD_KEYS_IN_A_SONG = {"pause": "button9", "f1": "button10"}
PAD_IN_A_SONG = (*PAD_KEYS_IN_A_SONG.values(), *NUMBERED_PAD_KEYS_IN_A_SONG.values())


class Anywhere:
    HELP = Action("f1")
    FULLSCREEN = Action("f11 alt+enter")


class Menu:
    UP = Action("up", repeats=True)
    DOWN = Action("down", repeats=True)
    LEFT = Action("left", repeats=True)
    RIGHT = Action("right", repeats=True)
    PAGE_UP = Action("pageup", repeats=True)
    PAGE_DOWN = Action("pagedown", repeats=True)
    FIRST = Action("home")
    LAST = Action("end")
    PREVIOUS = Action("up left shift+tab", repeats=True)
    NEXT = Action("down right tab", repeats=True)
    PREVIOUS_PAGE = Action("shift+tab pageup")
    NEXT_PAGE = Action("tab pagedown")
    SWITCH = Action("tab")
    CONFIRM = Action("enter")
    BACK = Action("escape")
    CLOSE = Action("enter escape")
    CLOSE_HELP = Action("escape f1 enter")
    CANCEL_BINDING = Action("pause")  # on a pad, where the button for going back can be a lane
    ENTER_FOLDER = Action("enter right")
    FOLDER_ABOVE = Action("left")
    OPEN = Action("ctrl+o")
    SAVE = Action("ctrl+s")
    REMOVE = Action("delete backspace")
    SKIP_TUTORIAL = Action("s")
    START_OVER = Action("backspace")
    NUMBERS = tuple(Action(str(number)) for number in range(10))


class Control:
    """In a row of a form."""

    PRESS = Action("enter space")
    TOGGLE = Action("enter space left right")
    PREVIOUS = Action("left")
    NEXT = Action("right enter space")
    TEN_LESS = Action("shift+left", repeats=True)
    TEN_MORE = Action("shift+right", repeats=True)
    RESET = Action("delete")
    SECOND_KEYS = Action("2")
    PREVIOUS_ROW = Action("up shift+tab", repeats=True)
    NEXT_ROW = Action("down tab", repeats=True)


class Typing:
    ERASE = Action("backspace shift+backspace", repeats=True)
    ERASE_WORD = Action("ctrl+backspace", repeats=True)
    ERASE_AHEAD = Action("delete", repeats=True)
    PASTE = Action("ctrl+v", repeats=True)
    SELECT_ALL = Action("ctrl+a")
    COMMIT = Action("enter tab")


class Select:
    AUTOPLAY = Action("ctrl+enter")
    KEY_MODE = Action("tab")
    DIFFICULTY = Action("shift+tab")
    RANDOM = Action("f2")
    SORT = Action("f3")
    FAVOURITE = Action("f4")
    SHELF = Action("shift+f4")
    REVERSE = Action("shift+f3")
    VIEW = Action("ctrl+f")
    GROUP = Action("ctrl+g")
    PREVIOUS_PACK = Action("ctrl+left", repeats=True)
    NEXT_PACK = Action("ctrl+right", repeats=True)
    ROMANIZE = Action("ctrl+r")
    FASTER = Action("ctrl+up", repeats=True)
    SLOWER = Action("ctrl+down", repeats=True)
    CLEAR_FILTERS = Action("shift+escape")
    COLLECT = Action("ctrl+k")
    REMOVE = Action("delete")
    RESTORE = Action("ctrl+z")
    WATCH_RUN = Action("w")
    RACE_RUN = Action("r space")
    SCAN = Action("f5")
    HISTORY = Action("f6")
    CLOSE_HISTORY = Action("escape f6")
    PRACTICE = Action("f7")
    MODS = Action("f8")
    CALIBRATE = Action("f9")
    SETTINGS = Action("f10")
    EDIT = Action("ctrl+e")
    PICK_SONG = Action("ctrl+l")


class OnBoard:
    """On a score board, and on the screens that lead to one."""

    OPEN = Action("b ctrl+b")
    OPEN_WHILE_TYPING = Action("ctrl+b")
    RACE = Action("enter r")
    WATCH = Action("w space")
    OWN = Action("m")
    SWITCH = Action("tab left right")
    CLOSE = Action("escape b ctrl+b")


class InSong:
    """During a song, and in its pause menu."""

    PAUSE = Action("escape pause")
    RESUME = Action("pause")
    SLOWER = Action("down")
    FASTER = Action("up")
    EARLIER = Action("[", repeats=True)
    LATER = Action("]", repeats=True)
    SLIGHTLY_EARLIER = Action("shift+[", repeats=True)
    SLIGHTLY_LATER = Action("shift+]", repeats=True)
    RETRY = Action("f5 `")
    SKIP = Action("enter")
    LEAVE = Action("backspace")
    CHANGE_RANGE = Action("r")


class Crawl:
    """During a run through the crypt. The bee's keys are places, so WASD lies the same on every layout."""

    UP = Action("up w")
    DOWN = Action("down s")
    LEFT = Action("left a")
    RIGHT = Action("right d")
    HOLD = Action("space")
    NEXT_FLOOR = Action("right")  # in a replay
    PREVIOUS_FLOOR = Action("left")
    NEW_CRYPT = Action("n")  # at the end


class Listening:
    PLAY = Action("space")
    LESS = Action("-", repeats=True)
    MORE = Action("= shift+=", repeats=True)


class Results:
    RETRY = Action("f5 r `")
    WATCH = Action("w")
    PRACTICE = Action("p")
    OTHER_RULESET = Action("u")
    SONG_OFFSET = Action("ctrl+o")
    GLOBAL_OFFSET = Action("ctrl+g")
    SAVE_PICTURE = Action("f12 ctrl+p")


class Shelf:
    """On the crypt's shelf."""

    TAP = Action("t space")
    SLOWER = Action("-", repeats=True)
    FASTER = Action("+ = shift+=", repeats=True)
    SLIGHTLY_SLOWER = Action("ctrl+-", repeats=True)
    SLIGHTLY_FASTER = Action("ctrl+=", repeats=True)
    HALVE = Action(",")
    DOUBLE = Action(".")
    EARLIER = Action("[", repeats=True)
    LATER = Action("]", repeats=True)
    FORGET = Action("delete")
    NEXT_SIDE = Action("tab", repeats=True)
    PREVIOUS_SIDE = Action("shift+tab", repeats=True)
    SEARCH = Action("/ ctrl+f")
    CALIBRATE = Action("f9")


class SetUp:
    RECORD = Action("ctrl+r")
    DRAFT = Action("ctrl+d")
    EDIT = Action("ctrl+e")
    DONE = Action("ctrl+enter")
    TAP = Action("t")
    FASTER = Action("+ = shift+=", repeats=True)
    SLIGHTLY_SLOWER = Action("ctrl+-", repeats=True)
    SLIGHTLY_FASTER = Action("ctrl+=", repeats=True)
    HALVE = Action(",")
    DOUBLE = Action(".")
    EARLIER_DOWNBEAT = Action("5 ctrl+[")
    LATER_DOWNBEAT = Action("6 ctrl+]")
    SHORTER_BAR = Action(";")
    LONGER_BAR = Action("'")
    TYPE_BPM = Action("b")
    TYPE_FIRST_BEAT = Action("f")
    METRONOME = Action("m")


class Editor:
    LANE_PLACES = tuple("12345678")
    SELECT_UP = Action("shift+up", repeats=True)
    SELECT_DOWN = Action("shift+down", repeats=True)
    SELECT_BAR_UP = Action("shift+pageup", repeats=True)
    SELECT_BAR_DOWN = Action("shift+pagedown", repeats=True)
    SELECT_ALL = Action("ctrl+a")
    NEXT_NOTE = Action("tab", repeats=True)
    PREVIOUS_NOTE = Action("shift+tab", repeats=True)
    UNDO = Action("ctrl+z", repeats=True)
    REDO = Action("ctrl+y ctrl+shift+z", repeats=True)
    COPY = Action("ctrl+c")
    CUT = Action("ctrl+x")
    PASTE = Action("ctrl+v")
    PASTE_OVER = Action("ctrl+shift+v")
    MIRROR = Action("m")
    REVERSE = Action("shift+m")
    STRETCH = Action("x")
    TYPE_SNAP = Action("/")
    SET_SCROLL = Action("v")
    REMOVE_SCROLL = Action("shift+v")
    SNAP = Action("g")
    MOVE_LATER = Action("w", repeats=True)
    MOVE_EARLIER = Action("s", repeats=True)
    MOVE_LEFT = Action("a", repeats=True)
    MOVE_RIGHT = Action("d", repeats=True)
    LONGER = Action("shift+w", repeats=True)
    SHORTER = Action("shift+s", repeats=True)
    ONE_MS_EARLIER = Action(",", repeats=True)
    ONE_MS_LATER = Action(".", repeats=True)
    TEN_MS_EARLIER = Action("shift+,", repeats=True)
    TEN_MS_LATER = Action("shift+.", repeats=True)
    RECORD = Action("r")
    QUANTIZE = Action("q")
    TEST_PLAY = Action("enter f5")
    SET_UP = Action("t")
    ADD_TEMPO = Action("shift+t")
    REMOVE_TEMPO = Action("ctrl+t")
    KEEP_BEATS = Action("b")
    KEEP_TIMES = Action("t")
    KEY_MODE = Action("k")
    PREVIEW = Action("p")
    NOTE_TICKS = Action("n")
    METRONOME = Action("b")
    SLOW = Action("l")
    EXPORT = Action("ctrl+shift+e")


class Problems:
    """In the editor: what to look at before sharing a chart."""

    LIST = Action("f7")
    NEXT = Action("f8")


class Charts:
    """In the editor: the song's set of charts."""

    LIST = Action("ctrl+o")
    NEXT = Action("ctrl+tab")
    PREVIOUS = Action("ctrl+shift+tab")
    BESIDE = Action("f3")
    NEW = Action("ctrl+n")
    RENAME = Action("f2")
    DELETE = Action("ctrl+delete")
    SAVE_AS = Action("ctrl+shift+s")
    VERSIONS = Action("ctrl+h")
    NAMES = Action("ctrl+i")
    COVER = Action("ctrl+p")


class Around:
    """In the editor: getting around the song, and timing it."""

    SELECT_TO_START = Action("shift+home")
    SELECT_TO_END = Action("shift+end")
    GO_TO = Action("ctrl+g")
    BOOKMARK = Action("ctrl+b")
    NEXT_BOOKMARK = Action("ctrl+up", repeats=True)
    PREVIOUS_BOOKMARK = Action("ctrl+down", repeats=True)
    LOOP = Action("shift+space")
    FASTER = Action("shift+l")
    SPECTROGRAM = Action("f")
    TEMPOS = Action("y")
    DETECT_TEMPO = Action("shift+y")
    REMOVE_TEMPO = Action("delete ctrl+t")  # in the list of tempo points
    NEXT_TEMPO = Action("]", repeats=True)
    PREVIOUS_TEMPO = Action("[", repeats=True)


_DURING_A_SONG = {
    InSong.PAUSE: "pause",
    InSong.SLOWER: "change the speed",
    InSong.FASTER: "change the speed",
    InSong.EARLIER: "nudge the song's offset",
    InSong.LATER: "nudge the song's offset",
    InSong.RETRY: "retry",
    InSong.SKIP: "skip or end a take",
    Anywhere.HELP: "list the keys",
    Anywhere.FULLSCREEN: "switch to fullscreen",
}


def job_in_a_song(place: str) -> str:
    """What the key at `place` does during a song unless it is a lane's; empty if it does nothing."""
    name = "enter" if place == "numenter" else place
    return next((job for action, job in _DURING_A_SONG.items() if name in action.keys), "")
