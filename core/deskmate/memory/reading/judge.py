"""The small questions that the model is asked about a statement. It picks a label or copies a span; code decides."""

import math
from collections.abc import Callable
from dataclasses import replace
from statistics import mean, pstdev
from threading import Event

from deskmate.files import packaged
from deskmate.memory.reading.clause import Clause, Language
from deskmate.models.few_shot import few_shot
from deskmate.store.search import Scale
from deskmate_models import ChatModel, Request

MIN_SEPARATION = 1.0  # standard deviations between yes and no, for a model's opinion to count
HABIT = 1.0  # the benefit of the doubt for "I grow …" and "I am a …", whose grammar speaks of what lasts
EVENT = -0.5  # and the reverse for any other wording
UNFAMILIAR = 1.2  # in log-probability: a small model leans to "other" for a make that it half knows
_OWNED = {"car": "vehicle", "phone": "phone", "computer": "computer"}
Scales = dict[tuple[str, str, Language], Scale | None]  # by model, question and language


class Judge:
    def __init__(self, model: Callable[[], ChatModel], scales: Scales, stop: Event | None) -> None:
        self._scales = scales
        self._model = model
        self._stop = stop

    def lasts(self, clause: Clause, language: Language) -> bool:
        return self._margin("lasting", language, clause.said) + (HABIT if clause.habitual else EVENT) >= 0

    def with_topic(self, clause: Clause, changed: bool) -> Clause:
        """Finds a job or an employer in wording that no rule knows.

        A small model is often wrong here, so its answer ends an older fact only if the sentence tells of a change.
        """
        topic, shown = ("work", clause.said) if clause.object else ("job", clause.value)
        agrees = self._margin(topic, "english", shown) + HABIT * changed >= 0
        return replace(clause, topic=topic, single=changed, sure=changed) if agrees else clause

    def with_kind(self, clause: Clause, changed: bool) -> Clause:
        """Files a named thing as a car, a phone or a computer, so that the next of its kind can replace it."""
        weights = self._kinds(clause.value)
        best = max(_OWNED, key=weights.__getitem__)
        if weights[best] + UNFAMILIAR <= max(weights["place"], weights["other"]) or len(set(weights.values())) == 1:
            return clause
        return replace(clause, topic=_OWNED[best], single=changed, sure=True)

    def is_place(self, value: str) -> bool:
        weights = self._kinds(value)
        return weights["place"] >= weights["other"]

    def split(self, clause: Clause) -> Clause | None:
        """Has the model cut the words after the subject into a relation and a value. It can only copy them."""
        words = clause.relation
        cuts = {f"{words[:cut]}|{words[cut:]}": cut for cut in range(1, len(words))}
        weights = self._model().weigh(_request("split", "chinese", clause.said), list(cuts), self._stop)
        _, cut = max(zip(weights, cuts.values(), strict=True), default=(0, 0))
        return replace(clause, relation=words[:cut], value=words[cut:], topic=words[:cut]) if cut else None

    def _kinds(self, value: str) -> dict[str, float]:
        labels = packaged("memory/reading/judge.toml")["kind"]["english"]["labels"]
        weights = self._model().weigh(_request("kind", "english", value), labels, self._stop)
        return dict(zip(labels, weights, strict=True))

    def _margin(self, question: str, language: Language, text: str) -> float:
        """Above 0 for yes. A model that cannot tell yes from no, as an English one cannot in Chinese, says no."""
        key = self._model().name, question, language
        if key not in self._scales:
            self._scales[key] = self._calibrate(question, language)
        scale = self._scales[key]
        return scale.margin(self._leaning(question, language, text)) if scale else -math.inf

    def _calibrate(self, question: str, language: Language) -> Scale | None:
        """Each model leans its own way, so it is first tried on texts whose answer is known."""
        prompt = packaged("memory/reading/judge.toml")[question][language]
        yes, no = ([self._leaning(question, language, text) for text in prompt[answer]] for answer in ("yes", "no"))
        gap = mean(yes) - mean(no)
        able = gap >= MIN_SEPARATION * (pstdev(yes) + pstdev(no)) / 2
        return Scale(mean(no) + gap / 2, gap / 2 or 1.0) if able else None

    def _leaning(self, question: str, language: Language, text: str) -> float:
        labels = packaged("memory/reading/judge.toml")[question][language]["labels"]
        yes, no = self._model().weigh(_request(question, language, text), labels, self._stop)
        return yes - no


def _request(question: str, language: Language, said: str) -> Request:
    prompt = packaged("memory/reading/judge.toml")[question][language]
    return Request(few_shot(prompt["task"], prompt["shown"], said), lane=f"{question} {language}")
