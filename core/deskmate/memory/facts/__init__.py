"""Facts: learned from messages, kept with their history, offered to replies, and under the user's control.

`claim_reader` has the model turn messages into *claims*, which speak of "my sister". `learner` stores each as a
*statement* about an entity, which `identity` finds. `store.ledger` then joins the statements that say one thing into a
*fact* with its dates. So a fact is only derived: `edits` and forgetting change statements too.
"""

from deskmate.memory.facts.facts import Facts

__all__ = ["Facts"]
