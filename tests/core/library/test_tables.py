import pytest

from deskmate.library.readers import tables


def grid(text):
    return [line.split("|") for line in text.split("/")]


def lines(text, *marks, **options):
    return tables.text(grid(text), *marks, **options).split("\n")


def sheet(text):
    found = list(tables.sections(grid(text)))
    return [([*filter(None, one.header)], len(one.rows)) for one in found if one.header]


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("Client|Mill Bakery/Venue|Corn Hall/Deposit|450 pounds", "Deposit: 450 pounds"),
        ("Policy|Home contents/Premium|312/Excess|250", "Excess: 250"),
        ("Tenant|Ann Lee/Rent|950/Deposit|1200", "Deposit: 1200"),
        ("Vessel|Marie/Skipper|Ann Lee/Berth|12/Crew|4", "Crew; 4"),
        ("Name|Ann Lee|Town|Leeds/Role|Cook|Manager|Bo/Age|41|Phone|555 0100", "Age: 41; Phone: 555 0100"),
        ("Vessel:|Marie|Berth:|North/Skipper:|Ann|Crew:|4", "Skipper: Ann; Crew: 4"),
        ("姓名|王明|性别|男/部門|销售部|年龄|30", "部門: 销售部; 年龄: 30"),
        ("客户|海港面包店/场地|老礼堂/定金|450", "定金: 450"),
        ("2025-03-02|Mill|Card|-42.10/2025-03-09|Hall|Cash|-180.00", "2025-03-09; Hall; Cash; -180.00"),
        ("Ann|Leeds|ann@a.org/Bo|York|bo@b.org", "Bo; York; bo@b.org"),
        ("Ann|Leeds|Cook/Bo|York|Baker/Cy|Hull|Porter", "Cy; Hull; Porter"),
        ("A-1|Rope|Blue/A-2|Chain|Grey", "A-2; Chain; Grey"),
        ("Rope|10|20|30/Chain|12|25|31/Wire|3|9|11", "Wire; 3; 9; 11"),
        ("Tides|1998|A4/Knots|2003|B2", "Knots; 2003; B2"),
        ("王明|北京|3500元/李华|上海|4200元", "李华; 上海; 4200元"),
        ("Policy holder|Ann Lee/Excess|250/Premium|410", "Premium: 410"),
        ("For|Choir/Valid|30 days", "Valid; 30 days"),
        ("Rope|2000/Chain|350/Wire|1200", "Wire; 1200"),
    ],
)
def test_no_header_is_claimed_without_evidence(table, last):
    assert tables.header_of(grid(table)) == []
    assert lines(table)[-1] == last


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("Timber|Boards/Oak|12/Ash|7", "Timber: Ash; Boards: 7"),
        ("Order|Status/Desk|Shipped/Shelf|Waiting", "Order: Shelf; Status: Waiting"),
        (
            "Yard|Keeper|Holds/North|Team Alder|Rope/South|Team Birch|Oars",
            "Yard: South; Keeper: Team Birch; Holds: Oars",
        ),
        ("姓名|部门|职务/王明|销售部|主任/李华|财务部|会计", "姓名: 李华; 部门: 财务部; 职务: 会计"),
        ("Zone|1|5|10/Zone A|4.20|9.50|15.80/Zone B|5.20|10.50|16.80", "Zone: Zone B; 1: 5.20; 5: 10.50; 10: 16.80"),
        ("Loan|12|24|36/1000|88|46|32/2000|176|92|64", "Loan: 2000; 12: 176; 24: 92; 36: 64"),
        ("|36|38|40/Chest|91|96|101/Waist|76|81|86", "Waist; 36: 76; 38: 81; 40: 86"),
        ("区域|1|2|5/华东|8|12|23/华北|10|15|28", "区域: 华北; 1: 10; 2: 15; 5: 28"),
        ("Months|6|12|24/Bronze|30|55|92/Gold|55|99|180", "Months: Gold; 6: 55; 12: 99; 24: 180"),
        ("Pipe|15|22|28/Copper|3.10|5.40|7.90/Steel|2.10|3.40|4.90", "Pipe: Steel; 15: 2.10; 22: 3.40; 28: 4.90"),
        ("Item|Cost/Paint|40/Rope|12/|/Building|Keyholder/Shed|Ann/Office|Bo", "Office; Bo"),
        ("Fruit|Boxes/Apple|3/Pear|5/|/Van|Seats/Blue|3/White|9", "Van: White; Seats: 9"),
        ("Fruit|Boxes|Kilos/Apple|3|40/Pear|5|62/Van|Seats|Doors/Blue|3|2", "Van: Blue; Seats: 3; Doors: 2"),
        ("Item|Qty|Price/Lamp|2|30/Desk|Gone|Gone/Rug|1|9", "Item: Rug; Qty: 1; Price: 9"),
        (
            "|Rain|Rain|Sun|Sun/|Bay|Hill|Bay|Hill/Month|mm|mm|hours|hours/May|1|2|3|4/June|5|6|7|8",
            "Month: June; Rain Bay mm: 5; Rain Hill mm: 6; Sun Bay hours: 7; Sun Hill hours: 8",
        ),
        ("Town|2023|2024/Leeds|12|14/York|7|9", "Town: York; 2023: 7; 2024: 9"),
        ("Crew|2025-01-06|2025-01-13/Paint|12|14", "Crew: Paint; 2025-01-06: 12; 2025-01-13: 14"),
        ("|2019||2018|/Assets:||||/Cash|$|1,200|$|(90)", "Cash; 2019: $1,200; 2018: $(90)"),
        ("|Year|Year/|2019|2018/Sales|10|9/Costs:||/Tax|4|", "Tax; Year 2019: 4"),
        ("Item|Mass|Length/|kg|m/Rope|2|30", "Item: Rope; Mass kg: 2; Length m: 30"),
        ("Item|Qty|Price/Lamp|2|30/Desk|sold out|ask/Rug|1|9", "Item: Rug; Qty: 1; Price: 9"),
        ("Item|Qty|Price/Lamp|2|30/Desk|1|9/||/Rug|1|9/Mat|3|5", "Item: Mat; Qty: 3; Price: 5"),
        ("Item|Qty|Price/Lamp|2|30/Desk|1|9/Total|3|39", "Total; Qty: 3; Price: 39"),
        ("|Item|Off|Price/|Lamp|7.5%|€12/Total||0.075|12", "Total; Off: 0.075; Price: 12"),
        ("Nights|1|2|7/Single|60|115|350/Double|80|150|470", "Nights: Double; 1: 80; 2: 150; 7: 470"),
        ("Fund|2020|2019/Shares|13%|12%/Total|100%|100%", "Total; 2020: 100%; 2019: 100%"),
        ("Item|Qty|Price/Lamp|2|30/Desk|1|9/Total||39", "Total; Price: 39"),
        ("Item|Shop|Price/||€/Lamp|Mill|30", "Item: Lamp; Shop: Mill; Price €: 30"),
        ("|2018|2019/|NT$|NT$/Fees|52|62", "Fees; 2018 NT$: 52; 2019 NT$: 62"),
        ("Ship|Skipper|Cargo/Marie|Ann Lee|Salt/Tern|Bo Chan|Coal", "Ship: Tern; Skipper: Bo Chan; Cargo: Coal"),
        ("Item|Qty|Price/Lamp|2|30/Desk|1|9/|Subtotal|39/|VAT|7.80", "VAT: 7.80"),
        ("Item|Qty|Price/Lamp|2|30/Desk|1|9/||/Account|12345678|", "Account: 12345678"),
        ("Item|Qty|Price/Lamp|2|30/Desk|1|9/||/4|Ann|Cook/5|Bo|Baker", "5; Bo; Baker"),
    ],
)
def test_a_row_carries_the_header_that_holds_for_it(table, last):
    assert lines(table)[-1] == last


@pytest.mark.parametrize(
    "head",
    [
        "Area|Sales|Sales|Sales|Sales/Area|Web|Web|Shop|Shop/Area|May|June|May|June",
        "|Sales|Sales|Sales|Sales/|Web|Web|Shop|Shop/Area|May|June|May|June",
        "Area|Sales|Sales|Sales|Sales/|Web||Shop|/|May|June|May|June",
    ],
)
@pytest.mark.parametrize("marked", [None, 1, 3])
def test_a_header_may_have_three_rows(head, marked):
    assert lines(f"{head}/North|1|2|3|4/South|9|6|7|5", marked) == [
        "Area: North; Sales Web May: 1; Sales Web June: 2; Sales Shop May: 3; Sales Shop June: 4",
        "Area: South; Sales Web May: 9; Sales Web June: 6; Sales Shop May: 7; Sales Shop June: 5",
    ]


def test_markup_and_an_earlier_page_are_evidence():
    assert lines("Oak|Chêne/Ash|Frêne", 1) == ["Oak: Ash; Chêne: Frêne"]
    assert lines("Item|Price/Lamp|12", 0) == ["Item; Price", "Lamp; 12"]
    assert lines("Stock|Stock/Item|Price/Lamp|12", 1) == ["Stock", "Item: Lamp; Price: 12"]
    assert lines("Client|Mill Bakery/Venue|Corn Hall/Deposit|450", 1)[1] == "Venue: Corn Hall"
    assert lines("Wood|Cost/Oak|66/Ash|69", header=["Wood", "Cost"]) == ["Wood: Oak; Cost: 66", "Wood: Ash; Cost: 69"]


@pytest.mark.parametrize("gap", ["/", "/|/"])
@pytest.mark.parametrize(
    "details",
    [
        "Invoice/Customer|Mill Bakery||Number|INV-7/Town|Leeds||Due|30 April",
        "Customer|Mill Bakery|Town|Leeds",
        "Quote/For|Mill Choir||Ref|Q-88/Valid|30 days||By|Ann",
        "Vessel|Marie/Skipper|Ann Lee/Berth|12",
        "客户：|海港面包店|日期：|2025年3月4日/地址：|北京|经办人：|王明",
        "Vessel|Marie||Berth|North/Skipper|Ann||Quay|East",
    ],
)
def test_details_above_a_table_are_no_header(details, gap):
    table = f"{details}{gap}Item|Qty|Unit price|Total/Flour|4|18|72/Yeast|10|2|20"
    assert sheet(table) == [(["Item", "Qty", "Unit price", "Total"], 2)]
    assert lines(table)[-2] == "Item: Flour; Qty: 4; Unit price: 18; Total: 72"


@pytest.mark.parametrize("gap", ["/", "/|/", "/|/Staff/"])
@pytest.mark.parametrize(
    "second",
    [
        "Driver|Age|Years of service/Al|44|11",
        "姓名|年龄/王明|30",
        "Town|2023|2024/Leeds|12|14",
        "Van|Bought|Miles|Seats/Blue|2024-01-05|900|3",
    ],
)
def test_a_second_table_has_its_own_header(second, gap):
    found = sheet(f"Product|Units|Price/Lamp|12|30/Kettle|7|38{gap}{second}")
    assert found == [(["Product", "Units", "Price"], 2), (grid(second)[0], 1)]


def test_tables_side_by_side_are_parted_and_a_mere_space_parts_nothing():
    beside = "Product|Units||Driver|Age/Lamp|12||Al|44/Kettle|7||Bo|29/|||Cy|31"
    assert sheet(beside) == [(["Product", "Units"], 2), (["Driver", "Age"], 3)]
    assert sheet(f"Day|Shop|Till|Clerk|Sum/1|Leeds|2|Al|9/|/{beside}")[1:] == sheet(beside)
    assert sheet("Product|Units||Price|Tax/Lamp|12||30|6/Kettle|7||38|7") == [(["Product", "Units", "Price", "Tax"], 2)]


def test_a_margin_changes_nothing():
    [section] = tables.sections(grid("|Zone|1|5|10/|Zone A|4|9|15"), typed=[[None] * 5, [None, None, 4.0, 9.0, 15.0]])
    assert (section.header, section.rows[0].cells) == (("Zone", "1", "5", "10"), ("Zone A", 4, 9, 15))


def test_tables_with_one_header_are_told_apart_by_their_titles():
    found = tables.sections(grid("North/Item|Sold/Lamp|2/|/South/Item|Sold/Lamp|5"), "sheet A")
    assert [(one.place, one.rows[0].cells) for one in found] == [
        ("sheet A, North", ("Lamp", "2")),
        ("sheet A, South", ("Lamp", "5")),
    ]
