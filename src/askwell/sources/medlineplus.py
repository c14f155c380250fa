"""Downloads the current health topics of MedlinePlus."""

import datetime
import re
from dataclasses import replace

from askwell.readers.documents import Document, Problem
from askwell.readers.files import read_bytes
from askwell.readers.source import Source, Unreadable
from askwell.sources.service import Service

_SERVICE = Service(
    "MedlinePlus",
    "ASKWELL_MEDLINEPLUS_URL",
    "https://medlineplus.gov",
    "Nothing was added. Try again later, or add the zip from https://medlineplus.gov/xml.html "
    "as a file.",
)
_LISTED = re.compile(rb"mplus_topics_compressed_(\d{4}-\d\d-\d\d)\.zip")
_DAYS_TRIED = 10  # There is no file on Sundays, Mondays or holidays.
_LISTED_TRIED = 2
_ZIP_MAGIC = b"PK"


def download_topics(source: str) -> list[Document | Problem]:
    """Every English topic, with `source` in place of a file name that changes by the day."""
    packed = Source.of_bytes("topics.zip", _newest_zip())
    try:
        with packed.archive("a zip") as archive:
            names = [name for name in archive.namelist() if name.endswith(".xml")]
            # Read whole, since the checksum is known only at the end.
            items = list(read_bytes("topics.xml", archive.read(names[0]))) if names else []
    except Unreadable as error:
        raise _SERVICE.failure("sent a damaged or incomplete zip") from error
    if not any(isinstance(item, Document) for item in items):
        raise _SERVICE.failure("sent a file with no health topics")
    return [replace(item, source=source) for item in items]


def _newest_zip() -> bytes:
    """No address is permanent: the index page names the files, and failing that the calendar."""
    listed = sorted({day.decode() for day in _LISTED.findall(_SERVICE.request("xml.html").body)})
    today = datetime.datetime.now(datetime.UTC).date()
    recent = [str(today - datetime.timedelta(days)) for days in range(_DAYS_TRIED)]
    for day in dict.fromkeys([*reversed(listed[-_LISTED_TRIED:]), *recent]):
        status, body = _SERVICE.request(f"xml/mplus_topics_compressed_{day}.zip")
        if status == 200 and body.startswith(_ZIP_MAGIC):
            return body
    raise _SERVICE.failure(f"gave no file for the last {_DAYS_TRIED} days (HTTP {status})")
