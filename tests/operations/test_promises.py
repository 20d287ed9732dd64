"""What a release offered, and what users stored with it, every later release keeps."""

from tests import promises


def test_no_python_name_option_or_route_has_disappeared():
    assert sorted(promises.promised() - promises.offered()) == []


def test_all_that_is_offered_is_noted_as_promised():
    assert sorted(promises.offered() - promises.promised()) == [], "Run `make reference`."
