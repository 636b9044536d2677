import pytest
from page_forms import agree, form
from slipping_class import TRIANGLE, slipping_class


@pytest.fixture(scope="module")
def original_room(tmp_path_factory):
    return slipping_class(tmp_path_factory.mktemp("original"))


@pytest.fixture
def slipping(serving, room):
    with serving(room) as served:
        yield served


def report(caller):
    return caller.until("/staff/a/hw", "What to teach again")


def test_one_click_names_a_mistake_and_a_second_adds_nothing(slipping):
    staff = slipping.instructor
    button = form(staff, report(staff), "Name it in the problem")
    for _ in range(2):
        editor = staff.words(button.send())
        assert "The mistake left_out_a_square_root is saved, at line 14" in editor
    assert slipping.room.problem.read_text(encoding="utf-8").count("left_out_a_square_root") == 1


def test_the_key_is_corrected_from_the_report(slipping):
    staff = slipping.instructor
    assert "The key may be wrong at 1.2" in staff.words(report(staff))
    button = form(staff, report(staff), "Preview a regrade")
    preview = button.send()
    assert "base * rise / 2" in staff.words(preview)
    assert slipping.room.problem.read_text(encoding="utf-8") == TRIANGLE
    assert "Finished" in staff.words(agree(staff, preview))
    assert "is: base * rise / 2" in slipping.room.problem.read_text(encoding="utf-8")
    assert "The key may be wrong" not in staff.words(
        staff.until("/staff/a/hw", "3 students gave what you get")
    )
    assert "Edited since" not in staff.read("/staff/a/hw/manage")
    assert "nothing was changed" in staff.words(button.send())


def test_a_ta_sees_the_doubt_and_cannot_act_on_it(slipping):
    page = slipping.ta.words(report(slipping.ta))
    assert "The key may be wrong" in page
    assert "Name it in the problem" not in page
    for button in ("Name it in the problem", "Preview a regrade"):
        action = form(slipping.instructor, report(slipping.instructor), button).action
        assert slipping.ta.do(action).status_code == 403
