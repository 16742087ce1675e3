"""Puts into a page's text what a browser shows by style or position: list numbers, struck words, ticks and tabs."""

import re
from collections.abc import Iterator
from contextlib import suppress

from turbohtml import Document, Element, Text
from turbohtml.cssom import StyleDeclaration, StyleSheet

from deskmate.library.readers import reflow
from deskmate.library.readers.numerals import numeral

HIDDEN = "body :is([hidden], [style*='display:none' i], [style*='display: none' i])"
_NAMED = "[id], [role], [aria-labelledby], [x-show], [hidden=until-found], [class]:not(span), [class*=more i]"
_OPENER = "button, dt, label, h2, h3, h4, h5, h6, a[href^='#'], [onclick], [aria-expanded], [role=tab]"
_UNSEEN = "head, script, style, template, svg, noscript, iframe, datalist, rt, rp"
_TYPED = "input[value]:not([type=hidden i], [type=password i], [type=submit i], [type=button i], [type=reset i])"
_COUNTERS = {"decimal": "1", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_COUNTERS |= {"lower-roman": "i", "upper-roman": "I"}


def spell_out(page: Document) -> None:
    _apply_styles(page)
    _name_icons(page)
    for part in page.select(f"{HIDDEN}:not({_NAMED})"):
        if not _has_opener(part):
            part.extract()
    page.remove(_UNSEEN)
    for node in page.descendants:
        if isinstance(node, Text) and not node.closest("pre"):
            words = node.data.strip()  # Chinese takes no space where a line was broken
            node.data = re.sub(r"\s+", " ", node.data.replace(words, reflow.join(words.split("\n"))))
    for line_break in page.select("pre br"):
        line_break.replace_with(Text("\n"))
    for raised in page.select("sup"):
        if raised.text[:1].isdigit():
            raised.insert(0, Text("^"))  # or else 10² would read as 102
    _fill_in(page)
    for struck in page.select(":is(s, del, strike, [data-struck]):not(:is(s, del, strike, [data-struck]) *)"):
        if words_in := _words(struck):
            words_in[0].data = " [struck out: " + words_in[0].data.lstrip()
            words_in[-1].data = words_in[-1].data.rstrip() + "] "
    for items in reversed(page.select("ol")):  # inner lists first, since an item may begin with one
        _number(items)


def name_tabs(page: Document) -> None:
    """The names of tabs stand in a row above them all, and each belongs before its own text."""
    by_id = {element.attr("id"): element for element in page.select("[id]")}
    pairs: list[tuple[Element | None, Element | None]] = []
    pairs += [(by_id.get(panel.attr("aria-labelledby")), panel) for panel in page.select("[role=tabpanel]")]
    for tab in page.select("[role=tab], [data-toggle=tab], [data-bs-toggle=tab]"):
        target = tab.attr("aria-controls") or tab.attr("data-bs-target") or tab.attr("href") or ""
        pairs.append((tab, by_id.get(target.removeprefix("#"))))
    for name, body in pairs:
        if name and body and name.text.strip() and not name.matches("h1, h2, h3, h4, h5, h6, :has(div, p)"):
            line = Element("p")
            line.text, name.text = name.text, ""
            body.insert(0, line)


def _apply_styles(page: Document) -> None:
    for element, style in _styles(page):
        if "line-through" in (style.get("text-decoration") or style.get("text-decoration-line") or ""):
            element.attrs["data-struck"] = ""
        for word in (style.get("list-style-type") or style.get("list-style") or "").split():
            if word in _COUNTERS and element.tag in ("ol", "ul", "li"):
                element.attrs["type"] = _COUNTERS[word]
    for items in page.select("ul:is([type='1'], [type=a i], [type=i i])"):
        items.tag = "ol"


def _styles(page: Document) -> Iterator[tuple[Element, StyleDeclaration]]:
    """The page's own rules that strike or count, in order. A full cascade for every element would take minutes."""
    for rule in (rule for sheet in page.select("style") for rule in StyleSheet(sheet.text).rules):
        if re.search("line-through|list-style[^;]*(?:decimal|alpha|latin|roman)", rule.style.text):
            with suppress(ValueError):  # such as ::before, which is no element
                yield from ((element, rule.style) for element in page.select(rule.selector_text))
    for element in page.select("[style*=line-through], [style*=list-style]"):
        yield element, StyleDeclaration.parse(element.attr("style") or "")


def _name_icons(page: Document) -> None:
    """A tick or a cross in a table is often a picture, which leaves the cell without words."""
    for icon in page.select("td :is([alt], [aria-label])"):
        if (cell := icon.closest("td")) and not cell.text.strip():
            cell.append(Text(icon.attr("alt") or icon.attr("aria-label") or ""))


def _has_opener(hidden: Element) -> bool:
    """Whether a question or a button stands before it, as before a folded answer."""
    before = next((node for node in hidden.previous_siblings if isinstance(node, Element)), None)
    if before is None:
        return False
    return before.matches(f"{_OPENER}, :has({_OPENER})") or before.text.rstrip().endswith(("?", "？"))


def _fill_in(page: Document) -> None:
    for box in page.select("input:is([type=checkbox i], [type=radio i])"):
        box.replace_with(Text(" ☒ " if "checked" in box.attrs else " ☐ "))
    for box in page.select(":is([role=checkbox], [role=radio], [role=switch])[aria-checked]"):
        box.insert_before(Text(" ☒ " if box.attr("aria-checked") == "true" else " ☐ "))
    for field in page.select(_TYPED):
        field.replace_with(Text(f" {field.attr('value')} "))
    for choices in page.select("select"):
        chosen = ", ".join(option.text.strip() for option in choices.select("option[selected]"))
        choices.replace_with(Text(f" {chosen} "))


def _number(items: Element) -> None:
    own = [item for item in items.select("li") if item.closest("ol, ul, menu") == items]
    step = -1 if "reversed" in items.attrs else 1
    number = _integer(items, "start", len(own) if step < 0 else 1) - step
    for item in own:
        number = _integer(item, "value", number + step)
        if words := _words(item):
            words[0].data = f"{_marker(number, item.attr('type') or items.attr('type'))}. {words[0].data.lstrip()}"


def _marker(number: int, kind: str | None) -> str:
    if kind not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    if kind in ("i", "I"):
        return numeral(number, "lowerRoman" if kind == "i" else "upperRoman")
    marker = ""
    while number:  # After aa comes ab, where Word has bb.
        number, letter = divmod(number - 1, 26)
        marker = chr(ord("a") + letter) + marker
    return marker.upper() if kind == "A" else marker


def _integer(element: Element, name: str, default: int) -> int:
    return int(found[0]) if (found := re.match(r"\s*-?[0-9]{1,9}", element.attr(name) or "")) else default


def _words(element: Element) -> list[Text]:
    return [node for node in element.descendants if isinstance(node, Text) and node.data.strip()]
