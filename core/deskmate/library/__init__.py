"""Readers, the library, search and citations.

In: `library` queues a file, and `indexer` has `readers` turn it into sections and cuts those into passages. `scanner`
queues what changes on the disk.
Out: `search` finds passages, `excerpts` widens them to what a model reads, and `citations` ties a reply to them.
`pages` shows a citation in its document.
"""
