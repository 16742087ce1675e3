"""Quick ask from end to end: select a line in a terminal, press the shortcut, press 2 to translate it, and copy that.

    python -m tests.benchmarks.quick [--chat MODEL | --scripted] [--text LINE] [--screenshot FILE]

It starts a screen of its own, and needs Xvfb, openbox, xdotool, xclip and xterm. It fails unless what is copied is the
whole reply, in the other language, and no fact was learned. The usual line's translation must also keep its London, its
train, its hour and its day. That of another line is for you to read.
"""

import argparse
import re
import sys
import tempfile
import time
from pathlib import Path

from deskmate.app import App
from deskmate.text import is_chinese, split_quote
from tests.benchmarks.real import MODELS
from tests.desktop.chatting import stored
from tests.desktop.x_screen import BOX, Screen, missing_programs, until
from tests.scripted import ScriptedModels

LINE = "I live in Leeds, and my train to London leaves at six on Friday."
SCRIPTED_REPLY = "我住在利兹，我去伦敦的火车周五六点出发。"
KEPT = ("伦敦|London", "火车|列车", "[六6] ?[点时:]", "(周|星期|礼拜)五")
REPLY_SECONDS = 600


def translate(screen, app, line, reply):
    """Returns what the clipboard holds at the end."""
    space = app.space()
    screen.deskmate(app.home, "--background", reply=reply)
    screen.select_in_terminal(line)
    screen.open_box()
    screen.press("Escape")
    until(lambda: screen.has_keyboard("Terminal"), "the keyboard to come back")
    start = time.perf_counter()
    screen.press("ctrl+alt+space")
    until(lambda: screen.has_keyboard(BOX), "the box")
    opened = time.perf_counter()
    screen.press("2")
    until(lambda: len(stored(space)) == 2, "the reply", REPLY_SECONDS)
    print(f"The box had the keyboard within {opened - start:.1f} s of the shortcut.")
    print(f"The reply was whole {time.perf_counter() - opened:.1f} s after the key, with any loading of models.")
    until(lambda: screen.press("ctrl+c") or screen.clipboard() == stored(space)[1], "the copy", 10)
    return screen.clipboard()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--chat", default=MODELS["chat"], metavar="MODEL", help="a name or a file")
    parser.add_argument("--scripted", action="store_true", help="use no real model")
    parser.add_argument("--text", default=LINE, metavar="LINE", help="English or Chinese, at most 120 columns")
    parser.add_argument("--screenshot", type=Path, default=Path(tempfile.gettempdir(), "quick-ask.png"), metavar="FILE")
    options = parser.parse_args()
    if missing := missing_programs():
        sys.exit(f"Install {', '.join(missing)} first.")
    models, reply = (ScriptedModels(), SCRIPTED_REPLY) if options.scripted else (None, None)
    with tempfile.TemporaryDirectory() as folder, App(Path(folder, "data"), models=models) as app:
        for role, name in {} if options.scripted else (MODELS | {"chat": options.chat}).items():
            app.use_model(role, name)
        with Screen(Path(folder)) as screen:
            try:
                copied = translate(screen, app, options.text, reply)
            finally:
                screen.photograph(options.screenshot)
                print(f"Screenshot: {options.screenshot}")
        app.upkeep.finish()
        space = app.space()
        checks = {
            "the selection was taken whole": split_quote(stored(space)[0])[0] == options.text,
            "the copy is in the other language": is_chinese(copied) != is_chinese(options.text),
            "it holds nothing of the prompt's frame": "<source" not in copied and "</source" not in copied,
            "no fact was learned": not space.facts.all(),
        }
    if options.text == LINE:
        checks["it keeps the place, the train, the hour and the day"] = all(re.search(one, copied) for one in KEPT)
    print(f"Selected: {options.text}\nCopied:   {copied}")
    for what, holds in checks.items():
        print(f"{'yes' if holds else 'NO ':4}{what}")
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
