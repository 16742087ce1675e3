"""Stands in for a model that reads messages into notes. It knows only the few plain sentences that tests use."""

import json
import re

WHO = r"(?P<who>I|[Ss]he|[Hh]e|[Mm]y [a-z]+(?: [A-Z]\w+)?|[A-Z]\w+)"
VALUE = r"(?:an? |the )?(?P<what>[^,.!;]+?)(?: now| too| last \w+| and I .*| and my .*)?(?:[,.!;].*)?"
FORMS = [
    (rf"[Mm]y name is {VALUE}", "is called", "fact"),
    (rf"{WHO} (?:now |still )?(?:lives?|am living) in {VALUE}", "lives in", "fact"),
    (rf"{WHO}(?:'ve| have| has)? (?:just )?moved(?: back)? to {VALUE}", "moved to", "fact"),
    (rf"{WHO} used to live in {VALUE}", "used to live in", "fact"),
    (rf"{WHO} (?:now )?works? (?:at|for) {VALUE}", "works at", "fact"),
    (rf"{WHO} no longer works? at {VALUE}", "no longer works at", "stopped"),
    (rf"{WHO} drives? {VALUE}", "drives", "fact"),
    (rf"{WHO} (?:also |really )?(?P<rel>like|love)s? {VALUE}", "{}s", "fact"),
    (rf"{WHO}(?:'m| am| is) allergic to {VALUE}", "is allergic to", "fact"),
    (rf"{WHO} (?:sold|left|quit|gave up) {VALUE}", "gave up", "stopped"),
    (rf"{WHO} (?:have|has) an? (?P<rel>\w+) (?:called|named) {VALUE}", "has {}", "fact"),
    (rf"[Mm]y (?P<rel>\w+) is (?:called |named ){VALUE}", "has {}", "fact"),
    (rf"{WHO} (?P<rel>have|has|own|play|speak|keep|eat|drink|collect)s? {VALUE}", "{}s", "fact"),
    (r"我叫(?P<what>[^，。]+).*", "叫", "fact"),
    (r"(?P<who>我\w{0,4}?)住在(?P<what>[^，。]+).*", "住在", "fact"),
    (r"(?P<who>我\w{0,4}?)喜[欢歡](?P<what>[^，。]+).*", "喜欢", "fact"),
]


def read(request):
    notes, last = [], "User"
    for line in request.turns[-1].content.split("\n"):
        number, speaker, text = re.match(
            r"(\d+|Earlier|之前)[.,，] ?(.*?)[:：] ?(?:[(（].*?[)）] ?)?(.*)", line
        ).groups()
        for clause in re.split(r"(?<=[.!。，]) ?|,? (?:and|but) (?=I\b|my )|: ", text):
            for pattern, relation, kind in FORMS:
                if found := re.fullmatch(pattern, clause.strip()):
                    parts = found.groupdict()
                    who = parts.get("who") or "I"
                    last = last if who.lower() in ("she", "he") else who if who != "I" else last
                    who = {"I": speaker, "she": last, "he": last}.get(who if who == "I" else who.lower(), who)
                    relation = relation.format(parts.get("rel")).replace("haves", "has").replace("hass", "has")
                    note = {
                        "m": number,
                        "who": re.sub("^我(?=.)", "我的", who),
                        "rel": relation,
                        "what": parts["what"],
                        "kind": kind,
                    }
                    notes += [note] * number.isdigit()
                    break
    return [json.dumps({"notes": notes}, ensure_ascii=False)]
