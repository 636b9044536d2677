"""Finds the currency that is written before or after an amount. Amounts are never converted."""

import re

_SPELLINGS = {
    "dollars": r"(?:US|CA?|AU?|NZ)?\$|USD|CAD|AUD|NZD|dollars?",
    "euros": r"€|EUR|euros?",
    "pounds": r"£|GBP|pounds?(?: sterling)?",
    "yen": r"¥|JPY|CNY|yen|yuan",
    "rupees": r"₹|INR|Rs\.?|rupees?",
}
_ANY = "|".join(_SPELLINGS.values())
_BEFORE = re.compile(rf"(?P<sign>[-+]?) ?(?P<currency>{_ANY}) ?(?P<amount>[-\d.(].*)", re.IGNORECASE)
_AFTER = re.compile(rf"(?P<sign>)(?P<amount>.*[\d.)]) ?(?P<currency>{_ANY})", re.IGNORECASE)


def currency_in(unit: str) -> str:
    """The currency that a unit such as `$` or `euros a month` names, if any."""
    for name, spelling in _SPELLINGS.items():
        if re.search(rf"(?<![a-z])(?:{spelling})(?![a-z\\])", unit, re.IGNORECASE):
            return name
    return ""


def split_currency(text: str) -> tuple[str, str]:
    """The amount, and its currency or nothing."""
    if found := _BEFORE.fullmatch(text) or _AFTER.fullmatch(text):
        return found["sign"] + found["amount"], currency_in(found["currency"])
    return text, ""
