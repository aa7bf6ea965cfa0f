import pytest

from coverdisk import InputError
from coverdisk.core import toml


@pytest.mark.parametrize("part", ["a", '"a b"', "'a.b'", ' "\\"" '])
@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_key_of_more_than_32_parts_is_refused(form, part):
    assert toml.parse(form.format(".".join([part] * 16)))
    with pytest.raises(InputError, match="nested too deeply"):
        toml.parse(form.format(".".join([part] * 33)))


def test_long_rows_of_dots_and_of_decimals_are_not_keys():
    assert len(toml.parse(f"# {'.' * 200}\nx = [{'0.5,' * 200}]")["x"]) == 200


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name = “Ace”", r"left double quotation mark \(U\+201C\) is a curly quote"),
        ('name = "Ace”', r"right double quotation mark \(U\+201D\) is a curly quote"),
        ("speed =\xa03", r"no-break space \(U\+00A0\) is not an ordinary space"),
        ("speed = 3\u200b", "zero width space"),
        ("speed = 0,05", "comma cannot stand in a number"),
        ("speed = −3", "minus sign .* type -"),
        ('table = "C:\\My tables"', "single quotes"),
        ("speed: 3", "at the colon"),
        ('name = "“Ace”" ?', "at the question mark"),
    ],
)
@pytest.mark.parametrize("rest", ["", "\nmore = 1\n"])
def test_a_refusal_shows_the_line_and_names_the_character(line, cause, rest):
    with pytest.raises(InputError, match=f"at line 2, `{line[:4]}.*`: .*{cause}"):
        toml.parse(f"version = 1\n{line}{rest}")
