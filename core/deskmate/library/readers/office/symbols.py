"""Symbol fonts do not draw the letter that is stored: Symbol's "m" is μ, and Wingdings' "þ" a ticked box."""

from string import ascii_letters

from deskmate.library.readers.office.prose import TICKED, UNTICKED

_GREEK = "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ"
_FONTS = {
    "symbol": dict(zip(ascii_letters + "£³¹»´¸¥®¬Öå¢", _GREEK + "≤≥≠≈×÷∞→←√∑′", strict=True)),
    "wingdings": {"ü": "✓", "û": "✗", "à": "→", "è": "→"}
    | dict.fromkeys("xýþ", TICKED)
    | dict.fromkeys("opqr¨", UNTICKED),
    "wingdings 2": {"P": "✓", "O": "✗"} | dict.fromkeys("QRSTUV", TICKED) | dict.fromkeys("£*", UNTICKED),
}


def shown(text: str, font: str | None) -> str:
    if not (known := _FONTS.get((font or "").lower())):
        return text
    letters = (chr(ord(letter) - 0xF000) if "\uf020" <= letter <= "\uf0ff" else letter for letter in text)
    is_ornament = font != "Symbol"  # which has digits and signs in their usual places
    return "".join(known.get(letter, " " if is_ornament and letter <= "ÿ" else letter) for letter in letters)
