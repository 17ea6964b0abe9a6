"""How much a file may hold. Each limit is far above real reviews; docs/formats.md lists them."""

TEXT_CHARACTERS = 100_000  # about 17,000 words
LINE_CHARACTERS = 10_000_000  # a line or a CSV cell
JSON_LINE_CHARACTERS = 1_000_000_000  # labelling tools export a whole project on one line
LITERAL_CHARACTERS = 100_000  # a list written as Python writes it
XML_DEPTH = 100
UNPACKED_BYTES = 1_000_000_000  # a workbook or a compressed file
PATH_STEPS = 8  # objects or lists, one within another, in which reviews are looked for
HEADER_ROWS = 50  # the header is among the first so many rows
FIRST_RECORDS = 1000  # the columns, and what they hold, are told from the first so many records
