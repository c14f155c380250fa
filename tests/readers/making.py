"""Small files made in memory, and short ways to look at what is read from them."""

import io
import zipfile
from xml.sax.saxutils import escape

from askwell.readers.documents import Document, Problem
from askwell.readers.files import read_bytes


def read(name, content):
    return list(read_bytes(name, content.encode() if isinstance(content, str) else content))


def document(name, content):
    [result] = read(name, content)
    assert isinstance(result, Document), result
    return result


def cause(name, content):
    [result] = read(name, content)
    assert isinstance(result, Problem), result
    assert result.source.startswith(name)
    return result.cause


def texts(found):
    return [block.text for block in found.blocks]


def findings(found):
    return [block.text for block in found.blocks if block.finding]


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def docx(body, doctype=""):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    part = f'{doctype}<document xmlns="{namespace}" xmlns:w="{namespace}">{body}</document>'
    return zipped({"word/document.xml": part})


def xlsx(sheets):
    """`sheets` gives each sheet's cells by address: {"Log": {"A1": "question"}}."""
    relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    members, entries, links = {}, "", ""
    for n, (name, cells) in enumerate(sheets.items(), 1):
        entries += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{relationships}/worksheet" '
        links += f'Target="worksheets/sheet{n}.xml"/>'
        rows = "".join(f'<row r="{at[1:]}">{_cell(at, value)}</row>' for at, value in cells.items())
        members[f"xl/worksheets/sheet{n}.xml"] = (
            f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        )
    return zipped(
        {
            "_rels/.rels": f'<Relationships><Relationship Id="r" Target="xl/workbook.xml" '
            f'Type="{relationships}/officeDocument"/></Relationships>',
            "xl/workbook.xml": f'<workbook xmlns:r="{relationships}"><sheets>{entries}</sheets>'
            "</workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            **members,
        }
    )


def _cell(address, value):
    if isinstance(value, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{address}"><v>{value}</v></c>'


PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def printed(*lines, left=72, top=150, font="Helvetica"):
    """What draws the lines one under another. Join several of these to make a page."""
    return "".join(
        f"BT /{font} 10 Tf {left} {792 - top - 12 * n} Td <{line.encode().hex()}> Tj ET\n"
        for n, line in enumerate(lines)
    )


def pdf(*pages, trailer=""):
    fonts = "".join(
        f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{name}>>"
        for name in ("Helvetica", "Helvetica-Bold", "Times-Roman")
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()
