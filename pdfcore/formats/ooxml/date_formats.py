"""The dates and times among a spreadsheet's number formats."""

from datetime import datetime, timedelta

from pdfcore._patterns import LazyPattern

EPOCH_1900 = datetime(1899, 12, 30)
EPOCH_1904 = datetime(1904, 1, 1)
# Excel counts a 29 February 1900 as day 60, so the days before it are off by one.
_FALSE_LEAP_DAY = 60

_DATE_TOKEN = LazyPattern(r"y+|m+|d+|h+|s+|am/pm|a/p|\[(h+|m+|s+)\]")
# The standard library's names follow the locale of the process, and output must not.
_MONTHS = ("January", "February", "March", "April", "May", "June", "July", "August", "September", "October")
_MONTH_NAMES = (*_MONTHS, "November", "December")
_DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}


def is_date_token(token: str) -> bool:
    return _DATE_TOKEN.fullmatch(token) is not None


def format_date(days: float, tokens: list[str], epoch: datetime) -> str | None:
    """Formats a count of days from `epoch` by the tokens of a format. ``None`` if it is out of a date's range."""
    places = min(tokens.count("0"), 3)
    is_duration = any(token.startswith("[") for token in tokens)
    if days < 0 and is_duration:
        return (text := format_date(-days, tokens, epoch)) and f"-{text}"
    try:
        elapsed = timedelta(seconds=round(days * 86400, places))
        moment = epoch + elapsed + timedelta(days=epoch == EPOCH_1900 and 0 < days < _FALSE_LEAP_DAY)
    except OverflowError:
        return None
    fields = [index for index, token in enumerate(tokens) if is_date_token(token)]
    letters = ["", *(tokens[index].lstrip("[")[0] for index in fields), ""]
    shown = [token.removeprefix('"') for token in tokens]
    for order, index in enumerate(fields):
        token = tokens[index]
        if token.startswith("["):
            shown[index] = f"{int(elapsed.total_seconds()) // _SECONDS_IN[token[1]]:0{len(token) - 2}}"
        elif token in ("m", "mm") and (letters[order] == "h" or letters[order + 2] == "s"):
            shown[index] = f"{moment.minute:0{len(token)}}"
        else:
            shown[index] = _field(token, moment, "a" in letters)
    decimals = iter(f"{moment.microsecond:06}")
    return "".join(next(decimals, "0") if token == "0" else text for token, text in zip(tokens, shown, strict=True))


def _field(token: str, moment: datetime, has_twelve_hours: bool) -> str:
    letter, length = token[0], len(token)
    if letter == "a":
        return token.upper().split("/")[moment.hour >= 12]
    if letter == "y":
        return f"{moment.year:04}" if length > 2 else f"{moment.year % 100:02}"
    if letter in "md" and length > 2:
        name = _MONTH_NAMES[moment.month - 1] if letter == "m" else _DAY_NAMES[moment.weekday()]
        return name[:3] if length == 3 else name[0] if token == "mmmmm" else name
    hour = (moment.hour % 12 or 12) if has_twelve_hours else moment.hour
    number = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[letter]
    return f"{number:0{min(length, 2)}}"
