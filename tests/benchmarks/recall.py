"""Recall on LoCoMo with each ranking signal switched off in turn.

python -m tests.benchmarks.recall LOCOMO_FILE... [--fit] [--keep FOLDER]

The figure is the mean share of a question's evidence messages among the ten recalled, over five conversations.
"""

import argparse
import json
import re
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from deskmate.app import App
from deskmate.memory.signals import WEIGHTS
from tests.helpers import write_lines


def messages(data):
    for name in filter(re.compile(r"session_\d+").fullmatch, data):
        start = datetime.strptime(data[f"{name}_date_time"], "%I:%M %p on %d %B, %Y")
        for number, turn in enumerate(data[name]):
            caption = f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            time = (start + timedelta(seconds=30 * number)).isoformat()
            row = {"conversation": name, "id": turn["dia_id"], "role": "user", "name": turn["speaker"], "time": time}
            yield row | {"content": turn["text"].strip() + caption}


def cases(app, file):
    """For each question, its candidates' signals and each candidate's share of the evidence."""
    data = json.loads(file.read_text(encoding="utf-8"))
    rows = list(messages(data))
    if file.stem not in app.spaces.names():
        app.spaces.create(file.stem)
    space = app.space(file.stem)
    space.transfer.import_file(write_lines(app.home.parent / "messages.jsonl", rows))
    for question in data["qa"]:
        evidence = {row["id"] for row in rows} & set(re.findall(r"D\d+:\d+", " ".join(question["evidence"])))
        if evidence and question["category"] != 5:  # category 5 has no answer
            found = space.recall.ranked(question["question"])
            signals = np.array([[item.signals[name] for name in WEIGHTS] for item in found])
            yield signals, np.array([item.message.key in evidence for item in found]) / len(evidence)


def recall(questions, weights):
    return [shares[np.argsort(-signals @ weights)[:10]].sum() for signals, shares in questions]


def fit(questions):
    def loss(weights):
        total, slope = 0.05 * weights @ weights, 0.1 * weights
        for signals, shares in questions:
            logs = log_softmax(signals @ weights)
            total -= shares @ logs
            slope = slope + (np.exp(logs) * shares.sum() - shares) @ signals
        return total, slope

    return minimize(loss, np.array(list(WEIGHTS.values())), jac=True, method="L-BFGS-B", tol=1e-5).x


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--fit", action="store_true", help="fit the weights, and test them on each file left out")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the vectors between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, App((options.keep or Path(scratch)) / "home") as app:
        files = [list(cases(app, file)) for file in options.files]
    questions = [case for file in files for case in file]
    weights = fit(questions) if options.fit else np.array(list(WEIGHTS.values()))
    print(f"all signals: {np.mean(recall(questions, weights)):.3f} on {len(questions)} questions")
    for place, name in enumerate(WEIGHTS):
        without = np.mean(recall(questions, weights * (np.arange(len(weights)) != place)))
        print(f"without {name} (weight {weights[place]:.2f}): {without:.3f}")
    if options.fit:
        held = [recall(file, fit([case for other in files if other is not file for case in other])) for file in files]
        print(f"each file under weights fitted on the others: {np.mean(np.concatenate(held)):.3f}")


if __name__ == "__main__":
    main()
