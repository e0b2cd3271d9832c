"""Workbooks that no spreadsheet would write, put together from their XML."""

import io
import zipfile

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def element(tag, body):
    return f'<{tag} xmlns="{MAIN}" xmlns:r="{OFFICE}">{body}</{tag}>'


def relations(*targets):
    """Each target is a kind and a path. Their ids are r0, r1 and so on."""
    body = "".join(
        f'<Relationship Id="r{n}" Type="{OFFICE}/{kind}" Target="{path}"/>'
        for n, (kind, path) in enumerate(targets)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{body}</Relationships>'


def row(*strings):
    """Of shared strings, by their numbers."""
    return "<row>" + "".join(f'<c t="s"><v>{n}</v></c>' for n in strings) + "</row>"


def xlsx(rows=None, strings=(), sheets=1, after="", styles="", names="", link="", prolog=""):
    """Every sheet is the same part. Shared strings 0 and 1 are `name` and `Soba`."""
    listed = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r0"/>' for n in range(sheets))
    shared = "".join(f"<si><t>{text}</t></si>" for text in ("name", "Soba", *strings))
    data = f"<sheetData>{row(0) + row(1) if rows is None else rows}</sheetData>"
    types = (
        f'<Override PartName="/xl/workbook.xml" ContentType="{TYPE}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{TYPE}.sharedStrings+xml"/>'
    )
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{types}</Types>',
            "xl/workbook.xml": element(
                "workbook", f"<workbookPr/><sheets>{listed}</sheets>{names}"
            ),
            "xl/_rels/workbook.xml.rels": relations(
                ("worksheet", "worksheets/sheet1.xml"),
                ("sharedStrings", "sharedStrings.xml"),
                ("styles", "styles.xml"),
            ),
            "xl/sharedStrings.xml": prolog + element("sst", shared),
            "xl/styles.xml": element("styleSheet", styles),
            "xl/worksheets/sheet1.xml": element("worksheet", data + after),
            "xl/worksheets/_rels/sheet1.xml.rels": relations(("hyperlink", link)),
        }
    )


def hyperlinks(rows):
    links = "".join(f'<hyperlink ref="A{n}" r:id="r0"/>' for n in rows)
    return f"<hyperlinks>{links}</hyperlinks>"


def number_format(code, styles=1):
    formats = f'<numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts>'
    return formats + "<cellXfs>" + '<xf numFmtId="164"/>' * styles + "</cellXfs>"
