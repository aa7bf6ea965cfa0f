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
