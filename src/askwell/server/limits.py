"""How much one request may ask for."""

from askwell.readers.source import MEGABYTE

LARGEST_BODY = 10 * MEGABYTE
LARGEST_FILE = 25 * MEGABYTE
MOST_BYTES_HELD = 200 * MEGABYTE  # By all requests in flight.
LONGEST_PAUSE = 30  # Seconds between the parts of a body.

MOST_ROWS = 1_000
MOST_PARTS_JUDGED = 10_000
MOST_DOCUMENTS = 1_000
MOST_BLOCKS = 50_000  # In all the documents of a request.
MOST_SENTENCES_READ = 2_000
LONGEST_DETAIL = 2_000  # A title, a heading, an id or an address.
