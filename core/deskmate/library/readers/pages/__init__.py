"""From words at places on a page, printed or scanned, to text in reading order."""
