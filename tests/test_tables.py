"""A table gives the clean file's rows however it was saved, or a message that names the cause."""

import datetime
import random

import openpyxl
import pytest
from support import BOX, left_edge

from html_video_core.tables import TableOptions, fill_table
from html_video_hookspecs import HtmlVideoError


def schema(required, **fields):
    row = {
        "required": required,
        "properties": {name: {"type": kind} for name, kind in fields.items()},
    }
    return {"properties": {"data": {"x-table": True, "items": row}, "prefix": {}, "suffix": {}}}


LABEL, VALUE = ["string", "number"], ["number", "null"]
LINES = schema(["label", "value"], label=LABEL, value=VALUE, series=LABEL)
RACE = schema(["time", "name", "value"], time=LABEL, name=LABEL, value=VALUE)
CLEAN = "label,value\n2024-01-15,1234.5\n2024-02-01,-20\n"
ROWS = [{"label": "2024-01-15", "value": 1234.5}, {"label": "2024-02-01", "value": -20}]


@pytest.fixture
def read(studio):
    def fill(content, shape=LINES, name="table.csv", **options):
        path = studio.write(name, content) if content is not None else studio.folder / name
        return fill_table(path, shape, TableOptions(**options))

    return fill


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=;\nLabel;Value\n15.01.2024;1.234,5\n01.02.2024;-20\n",
        'Month,Stars\n1/15/2024,"1,234.50"\n2/1/2024,(20)',
        'Our stars\n\n,,\n, Date , Stars \n,"Jan 15, 2024",1 234.5\n\n,1 February 2024,\u221220\n\nSource: us\n',
        "Exported,today\n\nDay,Stars\n15/01/2024,$1234.5\n01/02/2024,-$20\nTotal,1214.5\n",
        "日期,数量\n2024年1月15日,1234.5\n2024年2月1日,-20\n".encode("gb18030"),
        "value|note|label\n1234.5|café|2024/1/15 00:00\n-20|naïve|2024/2/1 00:00\n".encode(
            "cp1252"
        ),
        ",label,value\n0,2024-01-15,1.2345e3\n1,2024-02-01,-20.0\n",
    ],
    ids=range(10),
)
def test_however_it_was_saved(read, content):
    assert read(content).rows == {"data": ROWS}


@pytest.mark.parametrize(
    "content",
    [
        "time,name,value\n2020,A,1\n2020,B,2\n2021,A,3\n2021,B,4",
        "Country,Year,People\nA,2020,1\nB,2020,2\nA,2021,3\nB,2021,4",
        "Year,A,B\n2020,1,2\n2021,3,4",
        "```csv\nYear,A,B,Remarks\n2020.0,1,2,checked\n2021.0,3,4,\n```",
        "Country,2020,2021\nA,1,3\nB,2,4",
        ",2020,2021,Total\nA,1,3,4\nB,2,4,6\nTotal,3,7,10",
    ],
)
def test_wide_or_long_in_either_direction(read, content):
    rows = read(content, RACE).rows["data"]
    assert sorted((row["time"], row["name"], row["value"]) for row in rows) == [
        (2020, "A", 1),
        (2020, "B", 2),
        (2021, "A", 3),
        (2021, "B", 4),
    ]


def test_columns_can_be_named_and_all_that_is_done_is_said(read):
    table = read("Region,Cost,Share\nNorth,5,12%\nSouth,6,n/a", columns=["value=share"])
    assert table.rows["data"] == [
        {"label": "North", "value": 12},
        {"label": "South", "value": None},
    ]
    assert table.units == {"suffix": "%"}
    assert [
        words in " ".join(table.notes)
        for words in ('label from "Region"', 'not used: "Cost"', "gaps: 1")
    ] == [True] * 3


def test_names_that_look_like_numbers_stay_as_written(read):
    rows = read("label,value\n3.9,1\n3.10,2\n007,3").rows["data"]
    assert [row["label"] for row in rows] == ["3.9", "3.10", "007"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("label,value\n01/02/2024,1\n03/04/2024,2", "--date-order"),
        ("label,value\n13/02/2024,1\n02/13/2024,2", "one order"),
        ("label;value\na;1.234\nb;5", "--decimal"),
        ('label,value\na,"1,5"\nb,2.5', "decimal comma"),
        ("label,value\na,1,234\nb,5\nc,6", "row 2 has more cells"),
        ("label,value\na,1\nb,lots\nc,3", 'row 3, column "value": expected a number, got "lots"'),
        ("label,value\na,12%\nb,0.5", "mix"),
        ("label,value\na,$1\nb,€2", "mix"),
        ("label,value\n,1\nb,2", "row 2"),
        ("a,1\nb,2\nc,3", "header"),
        ("2020,1,2\n2021,3,4", "header"),
        ("label,value,value\na,1,2", "2 columns"),
        ("Team,City,Wins\na,x,1\nb,y,2", "--column label="),
        ("label,value\n", "no rows"),
        ("date,value\n45306,1\n45323,2", "format the column as dates"),
        ('label,value\n"a,1\nb,2\nc,3\n', "never closed"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(read, content, words):
    with pytest.raises(HtmlVideoError) as raised:
        read(content)
    assert words in raised.value.message + raised.value.fix


def test_the_options_settle_what_is_ambiguous(read):
    table = read("label;value\n01/02/2024;1.234", decimal="comma", date_order="dmy")
    assert table.rows["data"] == [{"label": "2024-02-01", "value": 1234}]


def test_random_numbers_in_any_convention(read):
    chance = random.Random(11)
    for _ in range(60):
        values = [round(chance.uniform(-1, 1) * 10 ** chance.randint(0, 9), 2) for _ in range(5)]
        group, mark = chance.choice([",.", ".,", " ,", "'.", "\u202f,"])
        cells = [f"{value:,.2f}".translate({ord(","): group, ord("."): mark}) for value in values]
        delimiter = chance.choice(",;\t")
        content = f"label{delimiter}value\n" + "".join(f'x{delimiter}"{cell}"\n' for cell in cells)
        assert [row["value"] for row in read(content).rows["data"]] == values


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in sheet["B"]:
            cell.number_format = "0.0%"
    book.save(path)


def test_a_workbook(read, tmp_path):
    rows = [
        ["Our share"],
        [],
        ["Day", "Share"],
        [datetime.date(2024, 1, 15), 0.125],
        [datetime.date(2024, 2, 1), 0.07],
    ]
    workbook(tmp_path / "a.xlsx", Notes=[["Read me"]], Data=rows)
    table = read(None, name="a.xlsx")
    assert table.rows["data"] == [
        {"label": "2024-01-15", "value": 12.5},
        {"label": "2024-02-01", "value": 7},
    ]
    assert table.units == {"suffix": "%"}

    workbook(tmp_path / "a.xlsx", Old=rows[:4], New=rows)
    with pytest.raises(HtmlVideoError, match="Old, New"):
        read(None, name="a.xlsx")
    assert len(read(None, name="a.xlsx", sheet="new").rows["data"]) == 2

    workbook(tmp_path / "a.xlsx", Data=[["label", "value"], ["a", "=1+1"]])
    with pytest.raises(HtmlVideoError, match="B2"):
        read(None, name="a.xlsx")


def test_the_rows_reach_the_page(studio):
    script = "<script>htmlVideo.onFrame((_, n) => box.style.left = htmlVideo.vars.data[n].value + 'px')</script>"
    template = studio.template(BOX + script, inputs={"schema": LINES})
    frames = studio.frames(
        template, data=studio.write("a.csv", "Day,Stars\nMon,30\nTue,70"), duration=0.2
    )
    assert [left_edge(frame) for frame in frames] == pytest.approx([30, 70], abs=0.3)
    assert 'value from "Stars"' in studio.warnings("data-reshaped")[0]
