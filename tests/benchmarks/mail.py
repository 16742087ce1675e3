"""Twenty questions about a generated mailbox, by sender, date, thread and attachment. The target is 16 right.

    python -m tests.benchmarks.mail [--count N] [--dry] [--chat MODEL] [--show]

`--count` asks only so many, taken in turn from each kind. `--dry` runs no chat model, and reports whether the words
that hold each answer reached the first prompt.
"""

import argparse
import re
import tempfile
from pathlib import Path

from deskmate.app import App
from tests.benchmarks import made_up_mail
from tests.benchmarks.real import MODELS
from tests.scripted import ScriptedChat

OTHERS = 400  # everyday messages around those that the questions are about
KINDS = 4


def is_right(question, answer):
    is_wrong = question["wrong"] and re.search(question["wrong"], answer, re.IGNORECASE)
    return bool(re.search(question["right"], answer, re.IGNORECASE)) and not is_wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--dry", action="store_true")
    parser.add_argument("--chat", default=MODELS["chat"])
    parser.add_argument("--show", action="store_true", help="Also print what went well.")
    options = parser.parse_args()
    every = made_up_mail.DATA["questions"]
    each = len(every) // KINDS
    questions = [question for start in range(each) for question in every[start::each]][: options.count]
    with tempfile.TemporaryDirectory() as folder, App(Path(folder, "data")) as app:
        for role, name in (MODELS | {"chat": options.chat}).items():
            if role != "chat" or not options.dry:
                app.use_model(role, name)
        stand_in = ScriptedChat()
        if options.dry:
            app._models.chat = lambda stop=None: stand_in
        space, right = app.space(), 0
        messages = sorted([*made_up_mail.everyday(OTHERS), *made_up_mail.planted()])
        print(*space.library.add([made_up_mail.write(Path(folder, "Inbox.mbox"), messages)]), flush=True)
        for question in questions:
            stand_in.requests.clear()
            said = space.ask(question["ask"]).answer
            if options.dry:
                said = "".join(request.turns[-1].content for request in stand_in.requests[:1])
            went_well = question["evidence"] in said if options.dry else is_right(question, said)
            right += went_well
            if options.show or not went_well:
                print("ok  " if went_well else "MISS", f"[{question['by']}]", question["ask"], "=>", said, flush=True)
    print(f"{right}/{len(questions)} {'had their evidence in the prompt' if options.dry else 'right'}")


if __name__ == "__main__":
    main()
