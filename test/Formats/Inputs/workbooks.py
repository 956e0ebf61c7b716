"""Writes the workbooks of reading-workbooks.test or, given a handover workbook, fills that in."""

import datetime
import sys
import zipfile

import openpyxl

HEADER = ["a_device", "a_port", "b_device", "b_port"]


def add_sheet(book, name, rows, corner=(1, 1)):
    sheet = book.create_sheet(name)
    for down, row in enumerate(rows, corner[0]):
        for across, value in enumerate(row, corner[1]):
            sheet.cell(down, across, value)
    return sheet


def new_book():
    book = openpyxl.Workbook()
    book.remove(book.active)
    return book


def site():
    book = new_book()
    add_sheet(book, "Notes", [["Cabled in May"]])
    rows = [["Source", None, "Destination"], ["Device", "Port", "Device", "Port"]]
    for host in (1, 2):
        rows += [[f"S{host}", "N1", "L1", host], [None, "N2", "L2", host, "a note,\nin two lines"]]
    hosts = add_sheet(book, "Hosts", rows, (14, 9))
    for area in ("I14:J14", "K14:L14", "I16:I17", "I18:I19"):
        hosts.merge_cells(area)
    add_sheet(book, "Uplinks", [HEADER, ["L1", 33, "P1", 1], ["L2", 33, "P1", 2]])
    old = [HEADER, ["L1", 33, "P1", 1], ["L2", 33, "P1", datetime.date(2031, 1, 2)]]
    add_sheet(book, "Old", old).sheet_state = "hidden"
    book.save("site.xlsx")


def prices():
    book = new_book()
    header = ["Part", "Price", "Lead time"]
    euro = add_sheet(book, "Euro", [header, ["HGX-B200-8U", 1.234, 6], ["MQM9700-NS2F", 100 / 3]])
    euro["B2"].number_format = '#,##0.00\\ "€";\\-#,##0.00\\ "€"'
    euro["C2"].number_format = '0" wks"'
    other = add_sheet(book, "Other", [header, ["MMA4Z00-NS", 5], ["MMA4Z00-NS400", "=1+1"]])
    other["B2"].number_format = "[$£-809]#,##0.00"
    book.save("prices.xlsx")


def by_hand(name, rows, prolog=""):
    def relations(*pairs):
        items = (f'<Relationship Id="{k}" Type="x/{k}" Target="{t}"/>' for k, t in pairs)
        return f"<Relationships>{''.join(items)}</Relationships>"

    header = "".join(f'<x:c t="str"><x:v>{word}</x:v></x:c>' for word in [*HEADER, "length"])
    with zipfile.ZipFile(name, "w") as book:
        book.writestr("_rels/.rels", relations(("officeDocument", "/xl/book.xml")))
        book.writestr("xl/book.xml", '<w xmlns:r="r"><sheet name="S" r:id="worksheet"/></w>')
        book.writestr(
            "xl/_rels/book.xml.rels",
            relations(("worksheet", "../xl/sheet.xml"), ("styles", "styles.xml")),
        )
        book.writestr(
            "xl/styles.xml",
            '<s><numFmt numFmtId="164" formatCode="&quot;J&quot;00"/>'
            '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></s>',
        )
        book.writestr(
            "xl/sheet.xml", f'{prolog}<x:s xmlns:x="x"><x:row>{header}</x:row>{rows}</x:s>'
        )


def fill_in(path):
    book = openpyxl.load_workbook(path)

    def put(sheet, row, heading, value):
        column = [cell.value for cell in book[sheet][1]].index(heading) + 1
        book[sheet].cell(row, column, value)

    for row in range(2, 8):
        put("Acceptance record", row, "observed_wiring", "missing" if row == 3 else "correct")
    put("Adapter map", 2, "serial", "CARD-0001")
    book.save(path)


if len(sys.argv) > 1:
    fill_in(sys.argv[1])
else:
    site()
    prices()
    by_hand(
        "by-hand.xlsx",
        '<x:row><x:c t="inlineStr"><x:is><x:t>a_x005F_x0041_b</x:t></x:is></x:c>'
        '<x:c s="1"><x:v>7</x:v></x:c>'
        '<x:c t="inlineStr"><x:is><x:r><x:t>le</x:t></x:r><x:r><x:t>af1</x:t></x:r>'
        "<x:rPh><x:t>sound</x:t></x:rPh></x:is></x:c>"
        "<x:c><x:f>1+2</x:f><x:v>3.0000000000000004</x:v></x:c><x:c><x:v>1.125</x:v></x:c></x:row>",
    )
    by_hand("entities.xlsx", "", '<!DOCTYPE s [<!ENTITY a "b">]>')
    by_hand("no-string.xlsx", '<x:row><x:c t="s"><x:v>0</x:v></x:c></x:row>')
    with zipfile.ZipFile("open.ods", "w") as archive:
        archive.writestr("content.xml", "<a/>")
