"""Readers, the library, search and citations.

In: `library` queues a file, `indexer` has `readers` turn it into sections, and `splitting` cuts those into passages.
`watcher` and `scanning` queue what changes on the disk, and `erasing` takes a document out again.

Out: `search` finds passages, `evidence` narrows them to sentences, `part` offers either to a reply, and `citations`
ties the reply to them. `pages` shows a citation in its document.
"""
