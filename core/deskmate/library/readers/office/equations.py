"""An equation of Word or PowerPoint on one line, as one would type it: (a+1)/2, x^2, √(y)."""

import re

from deskmate.library.readers.office.parts import Element, is_on, name, value


def text(element: Element) -> str:
    def part(child: str) -> str:
        return "".join(map(text, element.iterfind(f"{{*}}{child}")))

    def each(child: str, between: str) -> str:
        return between.join(map(text, element.iterfind(f"{{*}}{child}")))

    def sign(path: str, default: str) -> str:
        found = value(element, path)
        return default if found is None else found

    def scripts() -> str:
        return "".join(mark + _grouped(own) for mark, own in (("_", part("sub")), ("^", part("sup"))) if own)

    match name(element):
        case "t":
            return str(element.text or "")
        case "del" | "moveFrom":
            return ""
        case "f":
            fraction = f"{_grouped(part('num'))}/{_grouped(part('den'))}"
            return f"({fraction})" if _touches(element) else fraction
        case "sSub" | "sSup" | "sSubSup":
            return part("e") + scripts() + " " * _runs_on(element)
        case "sPre":
            return f" {scripts()} {part('e')}"
        case "rad":
            degree = "" if is_on(value(element, "radPr/degHide")) else part("deg")
            return f"({part('e')})^(1/{_grouped(degree)})" if degree else f"√({part('e')})"
        case "d":
            return sign("dPr/begChr", "(") + each("e", sign("dPr/sepChr", "|")) + sign("dPr/endChr", ")")
        case "nary":
            return f"{sign('naryPr/chr', '∫')}{scripts()} {part('e')}"
        case "func":
            argument = part("e")
            return part("fName") + (argument if argument.startswith("(") else f"({argument})")
        case "limLow" | "limUpp":
            return f"{part('e')}{'_' if name(element) == 'limLow' else '^'}{_grouped(part('lim'))}"
        case "acc":
            return part("e") + sign("accPr/chr", "\u0302")
        case "bar":
            return _grouped(part("e")) + "\u0305"
        case "m":
            return each("mr", "; ")
        case "mr":
            return each("e", ", ")
        case "eqArr":
            return each("e", "; ")
        case "oMathPara":
            return each("oMath", "\n")
    return "".join(map(text, element))


def _grouped(term: str) -> str:
    return term if re.fullmatch(r"[\d.]+|\w|\([^()]*\)", term) else f"({term})"


def _runs_on(element: Element) -> bool:
    """Whether a factor follows, which would read as more of this term."""
    following = element.getnext()
    return following is not None and "".join(following.itertext())[:1].isalnum()


def _touches(element: Element) -> bool:
    before = element.getprevious()
    return _runs_on(element) or (before is not None and "".join(before.itertext())[-1:].isalnum())
