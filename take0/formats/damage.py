"""Signs of damage that all text formats share, and the words for them."""

CUT_SHORT = "the file looks cut short, so notes may be missing"
CUT_SHORT_WITH_CHARTS = "the file looks cut short, so notes or whole charts may be missing"
ZEROED = "part of the file is blank (zero bytes), so notes may be missing or out of place"

_ZEROS = "\0" * 16  # what a broken download or a bad disk leaves


def zero_warnings(text: str) -> list[str]:
    return [ZEROED] if _ZEROS in text else []


def tells_of_damage(reason: str) -> bool:
    """Whether the reason for skipping a chart includes one of these signs."""
    return any(sign in reason for sign in (CUT_SHORT, CUT_SHORT_WITH_CHARTS, ZEROED))


def ends_inside_line_break(text: str) -> bool:
    """Whether the text stops between the two characters of a Windows line break."""
    return text.endswith("\r") and "\r\n" in text
