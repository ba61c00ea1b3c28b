import pytest

from vision.core.area import parse_area


@pytest.mark.parametrize("text", ["0,0.1,0.5,1", " 0, .1, 0.50, 1.0 ", "0 0.1 0.5 1", "0;0.1;0.5;1"])
def test_an_area_is_four_fractions(text):
    assert parse_area(text) == (0, 0.1, 0.5, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "four numbers"),
        ("0,0,1", "four numbers"),
        ("0,0,0,5,1", "four numbers"),
        ("a,b,c,d", "four numbers"),
        ("0,0,640,480", "outside"),
        ("nan,0,1,1", "outside"),
        ("0.5,0,0.5,1", "empty"),
        ("0,1,1,0", "empty"),
    ],
)
def test_a_bad_area_is_explained(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_area(text)
