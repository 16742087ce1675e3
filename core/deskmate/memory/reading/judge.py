"""The small questions that the model is asked about a statement. It picks a label or copies a span; code decides."""

import json
import math
from collections.abc import Callable
from dataclasses import replace
from statistics import mean, pstdev
from threading import Event
from weakref import WeakKeyDictionary

from deskmate.files import packaged
from deskmate.memory.reading.clause import Clause, Language
from deskmate_models import ChatModel, Request, Turn

MIN_SEPARATION = 1.0  # standard deviations between facts and remarks, for a model's opinion to count
SURE_TOPIC = 0.7
_TOPICS = {"job": "job", "employer": "work", "town": "home"}
_thresholds: WeakKeyDictionary[ChatModel, dict[Language, float | None]] = WeakKeyDictionary()


class Judge:
    def __init__(self, model: Callable[[], ChatModel], stop: Event | None) -> None:
        self._model = model
        self._stop = stop

    def lasts(self, clause: Clause, language: Language) -> bool:
        """Whether a statement is worth keeping. A model that cannot tell in this language keeps none."""
        threshold = self._threshold(language)
        return threshold is not None and self._lasting(clause.said, language) >= threshold

    def with_topic(self, clause: Clause) -> Clause:
        """Finds a job, an employer or a home in wording that no rule knows, so that it can end the old one."""
        labels = packaged("memory/reading/judge.toml")["topic"]["english"]["labels"]
        weights = self._model().weigh(_request("topic", "english", clause.said), labels, self._stop)
        label = labels[weights.index(max(weights))]
        sure = 1 / sum(math.exp(weight - max(weights)) for weight in weights) >= SURE_TOPIC
        # An employer and a town have names, and a job has none.
        fits = label in _TOPICS and (label == "job") == (clause.object is None)
        return replace(clause, topic=_TOPICS[label], single=True, sure=True) if sure and fits else clause

    def split(self, clause: Clause) -> Clause | None:
        """Has the model cut the words after the subject into a relation and a value. It can only copy them."""
        words = clause.relation
        cuts = {f"{words[:cut]}|{words[cut:]}": cut for cut in range(1, len(words))}
        grammar = "root ::= " + " | ".join(json.dumps(option, ensure_ascii=False) for option in cuts)
        request = replace(_request("split", "chinese", clause.said), grammar=grammar, max_tokens=4 * len(words))
        cut = cuts.get("".join(self._model().stream(request, self._stop)))
        return replace(clause, relation=words[:cut], value=words[cut:], topic=words[:cut]) if cut else None

    def _lasting(self, said: str, language: Language) -> float:
        labels = packaged("memory/reading/judge.toml")["lasting"][language]["labels"]
        fact, remark = self._model().weigh(_request("lasting", language, said), labels, self._stop)
        return fact - remark

    def _threshold(self, language: Language) -> float | None:
        """Each model leans its own way, so it is first tried on sentences whose answer is known."""
        known = _thresholds.setdefault(self._model(), {})
        if language not in known:
            tests = packaged("memory/reading/judge.toml")["lasting"][language]["tests"]
            facts, remarks = ([self._lasting(s, language) for s, is_a in tests if is_a == of] for of in ("fact", "remark"))
            able = mean(facts) - mean(remarks) >= MIN_SEPARATION * (pstdev(facts) + pstdev(remarks)) / 2
            known[language] = (mean(facts) + mean(remarks)) / 2 if able else None
        return known[language]


def _request(question: str, language: Language, said: str) -> Request:
    prompt = packaged("memory/reading/judge.toml")[question][language]
    turns = [Turn("system", prompt["task"])]
    for example, answer in prompt["shown"]:
        turns += [Turn("user", example), Turn("assistant", answer)]
    return Request((*turns, Turn("user", said)), lane=f"{question} {language}")
