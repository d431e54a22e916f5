import io

from output.sample_marts import GIFT_SHOP, GROCER, build_marts
from rich.cells import cell_len
from rich.console import Console

from basketry.terminal import print_results


def printed(marts):
    file = io.StringIO()
    print_results(Console(file=file, width=80, force_terminal=False), marts)
    return file.getvalue()


def words(text):
    return " ".join(text.split())


def with_bundles(marts, bundles):
    """Put (items, lower bound, is_largest) in place of the whole's bundles."""
    marts.connection.execute("create table listed (items text[], low double, is_largest bool)")
    marts.connection.executemany("insert into listed values (?, ?, ?)", bundles)
    marts.connection.execute("""
        create or replace view bundles as
        select '(all)' as segment, 'item' as level, items, items as item_names, 5 as basket_count,
            low + 1 as adjusted_lift, low as adjusted_lift_lower, is_largest,
            null as customer_count, null as revenue
        from listed
    """)
    return marts


def shown(marts):
    return [line.split("  ")[0] for line in printed(marts).splitlines() if " + " in line]


def test_prints_figures_best_bundles_and_the_note(tmp_path):
    scopes = {("north", "item"): [["nails", "screws"]] * 50 + [["glue"]] * 900}
    marts = build_marts(tmp_path, GROCER, scopes=scopes, price=2, note="It was cut.")
    text = words(printed(marts))
    assert text.startswith("100 baskets, 6 items, revenue 324.00 6 rules")
    assert "4 significant and not redundant; 2 bundles" in text
    assert "lemon + tea 20 5.00 4.17 80 bread + butter 40 2.00 1.82 160" in text
    assert "jam" not in text
    assert "nails" not in text
    assert "It was cut." in text
    assert "rules 55.0% 0.300 80.0% popularity 25.0%" in text


def test_no_product_is_in_more_than_two_rows(tmp_path):
    with_milk = [(["milk", f"cereal {n}"], 100 - n, True) for n in range(30)]
    others = [([f"a{n}", f"b{n}"], 50 - n, True) for n in range(30)]
    marts = with_bundles(build_marts(tmp_path, GROCER), with_milk + others)
    assert shown(marts) == ["milk + cereal 0", "milk + cereal 1"] + [
        f"a{n} + b{n}" for n in range(8)
    ]


def test_a_part_is_shown_only_where_its_whole_is_not(tmp_path):
    bundles = [
        (["a", "b"], 9, False),
        (["a", "b", "c"], 5, True),
        (["c", "d", "e"], 4, True),
        (["c", "f", "g"], 3, True),
        (["f", "g"], 8, False),
    ]
    marts = with_bundles(build_marts(tmp_path, GROCER), bundles)
    assert shown(marts) == ["f + g", "a + b + c", "c + d + e"]


def test_without_a_bundle_it_shows_ten_rules_and_says_so(tmp_path):
    text = printed(build_marts(tmp_path, GIFT_SHOP, optional=()))
    assert "could be chance" in words(text)
    assert "꽃 카드 3 75.0% 1.25" in words(text)
    assert text.count("%") == 10
    assert "Revenue" not in text
    assert "Left out" not in text


def test_names_stay_text(tmp_path):
    baskets = [["[bold]x[/]:smile:", "\x1b[2J\x9b\u202eb\nc"]] * 2
    text = printed(build_marts(tmp_path, baskets, note="[/red]\x07"))
    assert "[bold]x[/]:smile:" in text
    assert "[2J b c" in words(text)
    assert "[/red]" in text
    assert all(character.isprintable() for character in text.replace("\n", ""))


def test_long_names_never_squeeze_the_figures(tmp_path):
    text = printed(build_marts(tmp_path, [["꽃" * 500, "x" * 500]] * 2, price=1e8))
    assert max(cell_len(line) for line in text.splitlines()) <= 80
    assert words(text).count("2 100.0% 1.00 200,000,000") == 2


def test_an_empty_run_prints_its_note(tmp_path):
    text = printed(build_marts(tmp_path, [], note="There are no lines.", optional=()))
    assert words(text) == "0 baskets, 0 items 0 rules There are no lines."


def test_the_note_names_flags_and_alone_tells_of_left_out_lines(tmp_path):
    note = 'Left out: 3 lines with a quantity of 0 or less. "basketry_x" in basketry_consequent_in.'
    text = words(printed(build_marts(tmp_path, GROCER, returns=3, note=note, optional=())))
    assert text.count("3 lines") == 1
    assert text.endswith('"basketry_x" in --consequent-in.')
