import pytest

from basketry.reading import InputError


def lines(name, *values):
    """A line for each value, and a last one that makes a pair."""
    rows = "".join(f"{n};Tea;{value}\n" for n, value in enumerate(values))
    return f"order;item;{name}\n{rows}0;Jam;{values[0]}\n"


@pytest.mark.parametrize(
    "written",
    [
        ("1234.5", "-2", ""),
        ("1.234,5", "2-", "n/a"),
        ("$1,234.50", "($2.00)", "#N/A"),
        ("1\u00a0234,50 €", "\u22122,00 €", "-"),
        ("1'234.50", "-2e0", "NULL"),
    ],
)
def test_numbers(read, written):
    result = read(lines("amount", *written))
    assert result.values("amount") == [1234.5, -2, None, 1234.5]
    assert "Lines with no value in 'amount': 1" in result.said


@pytest.mark.parametrize(
    "written",
    [
        "2024-01-31 14:05:00",
        "2024-01-31T14:05:00.123456789+09:00",
        "2024-01-31T14:05Z",
        "2024/1/31 14:05",
        "2024년 1월 31일 14:05",
        "20240131 14:05",
        "31.01.2024 14:05",
        "31/1/24 14:05:00",
        "1/31/2024 2:05 PM",
        "31-JAN-24 14:05",
        "January 31, 2024 14:05",
        "31 Jan 2024 14:05",
        "31 January 2024 14:05",
        "45322.586806",
    ],
)
def test_dates(read, written):
    assert read(lines("date", written), ordered_at="date").times() == ["2024-01-31 14:05"] * 2


def test_one_late_value_settles_a_column(read):
    result = read(lines("date", *["01/02/2024"] * 3000, "13/02/2024"))
    assert result.times()[0] == "2024-02-01 00:00"


def test_one_column_settles_another(read):
    assert read(lines("qty;price", "1.200;3,5")).values("quantity") == [1200] * 2


@pytest.mark.parametrize(
    ("role", "values", "message"),
    [
        ("ordered_at", ["01/02/2024"], "'01/02/2024' in row 2. Pass --date-order dmy or"),
        ("ordered_at", ["13/01/2024", "01/13/2024"], "'01/13/2024' in row 3"),
        ("ordered_at", ["2024-02-30"], "not a date"),
        ("amount", ["1.234"], "--decimal point or comma"),
        ("amount", ["1.5", "1,5"], "'1,5' in row 3"),
        ("amount", ["2", "ask Bob"], "'ask Bob' in row 3, which is not a number"),
        ("quantity", ["2 kg"], "not a number"),
    ],
)
def test_a_doubtful_column_is_unused_if_guessed_and_refused_if_named(read, role, values, message):
    result = read(lines(role, *values))
    assert role not in result.settings
    assert message in result.said
    with pytest.raises(InputError, match=message):
        read(lines(role, *values), **{role: role})


def test_a_doubtful_quantity_with_returns_is_refused(read):
    with pytest.raises(InputError, match="--quantity none"):
        read(lines("qty", "2 kg", "-1 kg"))


def test_flags_settle_values(read):
    assert read(lines("amount", "1.234"), decimal="comma").values("amount") == [1234] * 2
    assert read(lines("amount", "1.234"), decimal="point").values("amount") == [1.234] * 2
    for order, day in {"dmy": "2003-02-01", "mdy": "2003-01-02", "ymd": "2001-02-03"}.items():
        assert read(lines("date", "01/02/03"), date_order=order).times() == [f"{day} 00:00"] * 2


@pytest.mark.parametrize("text", ["CA$13.50", "R$ 13,50", "13,50 kr.", "kr. 13,50", "Rs. 13.50"])
def test_currencies_with_letters(read, text):
    assert read(f"order;item;amount\n1;Tea;{text}\n1;Jam;2\n").values("amount") == [13.5, 2]
