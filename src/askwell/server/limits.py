"""How much one request may ask for."""

from askwell.readers.source import MEGABYTE

LARGEST_BODY = 5 * MEGABYTE
LARGEST_FILE = 25 * MEGABYTE
MOST_BYTES_HELD = 200 * MEGABYTE  # By all requests in flight.
LONGEST_PAUSE = 30  # Seconds between the parts of a body.

MOST_ROWS = 1_000
MOST_PARTS_JUDGED = 10_000
MOST_DOCUMENTS = 1_000
MOST_BLOCKS = 50_000
MOST_SENTENCES_READ = 2_000
LONGEST_DETAIL = 5_000  # A title, an id or an address.
