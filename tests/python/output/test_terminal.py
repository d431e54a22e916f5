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


def test_prints_figures_best_rules_and_what_was_left_out(tmp_path):
    scopes = {("north", "item"): [["nails", "screws"]] * 50 + [["glue"]] * 900}
    marts = build_marts(tmp_path, GROCER, scopes=scopes, price=2, returns=3, note="It was cut.")
    text = words(printed(marts))
    assert text.startswith("100 baskets, 6 items, revenue 324.00 6 rules")
    assert "4 significant and not redundant" in text
    assert text.index("tea lemon 20 100.0% 5.00 40") < text.index("bread butter 40 80.0% 2.00 80")
    assert "jam" not in text
    assert "nails" not in text
    assert "3 lines with a quantity of 0 or less (returns), worth -6.00" in text
    assert "It was cut." in text
    assert "rules 55.0% 0.300 80.0% popularity 25.0%" in text


def test_without_a_best_rule_it_shows_ten_others_and_says_so(tmp_path):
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


def test_the_note_names_flags_and_does_not_repeat_left_out_lines(tmp_path):
    note = 'Left out: 3 lines with a quantity of 0 or less. "basketry_x" in basketry_consequent_in.'
    text = words(printed(build_marts(tmp_path, GROCER, returns=3, note=note, optional=())))
    assert text.count("3 lines") == 1
    assert text.endswith('"basketry_x" in --consequent-in.')
