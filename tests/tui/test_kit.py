import random

from rich.cells import cell_len

from tracker.tui.kit.rows import clip_name, fit, line, width_of, wrap


def text_of(row):
    return "".join(span.text for span in row)


def test_fit_and_wrap_hold_their_width_whatever_the_characters():
    chance = random.Random(1)
    for _ in range(300):
        texts = ["".join(chance.choices("ab é武😀", k=chance.randrange(20))) for _ in range(3)]
        row, width = sum(map(line, texts), ()), chance.randrange(6, 40)
        assert width_of(fit(row, width)) == width
        wrapped = wrap(row, width, 2)
        assert max(map(width_of, wrapped)) <= width
        assert "".join(map(text_of, wrapped)).replace(" ", "") == text_of(row).replace(" ", "")


def test_a_shortened_name_keeps_its_number():
    assert clip_name("Milicien 12", 7) == "Mili…12"


def test_the_quick_measure_agrees_with_rich_on_every_character():
    letters = map(chr, range(0x20, 0x3100))
    assert [each for each in letters if width_of(line(each)) != cell_len(each)] == []
