"""How much a file may hold. Each limit is far above real reviews; docs/formats.md lists them."""

TEXT_CHARACTERS = 100_000  # about 17,000 words
LINE_CHARACTERS = 10_000_000  # a line or a CSV cell
XML_DEPTH = 100
WORKBOOK_BYTES = 1_000_000_000  # unpacked
HEADER_ROWS = 50  # the header is among the first so many rows
