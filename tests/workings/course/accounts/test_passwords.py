from unittest import mock

import pytest
from argon2 import PasswordHasher

from workings.course.accounts import passwords
from workings.course.accounts.staff import Member, Role, Staff
from workings.store.course import Course

PASSWORD = "correct horse é"
# As release 0.1 stored it.
SCRYPT = (
    "0123456789abcdef0123456789abcdef$fc42c7e381aa65cf9e765a9a5cc5cc4ad25d15b854fac0dbd4c5c19c791342f0"
    "71842cfbce47be3e1bb07c3602d148dec08cfabbb7fd3e58f6f527bd7c38eff6"
)


@pytest.fixture
def staff(room, monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", mock.Mock(wraps=PasswordHasher(1, 8, 1)))
    staff = Staff(Course(room.course).gradebook)
    for name in ("Old", "New"):
        staff.join(staff.invite(Member(name, Role.TA)), name, PASSWORD)
    staff.book.sql("UPDATE staff SET password_hash = ? WHERE name = 'Old'", SCRYPT)
    return staff


def stored(staff):
    return staff.book.sql("SELECT password_hash FROM staff WHERE name = 'Old'")[0][0]


def test_a_password_from_release_0_1_signs_in_and_is_rehashed(staff):
    assert staff.log_in("Old", "another password") is None
    assert stored(staff) == SCRYPT
    assert staff.logged_in(staff.log_in("old", PASSWORD)).name == "Old"
    assert stored(staff).startswith("$argon2id$")
    assert PasswordHasher().verify(stored(staff), PASSWORD)
    assert staff.log_in("Old", PASSWORD)


@pytest.mark.parametrize("name", ["Old", "New", "Nobody"])
def test_a_wrong_guess_costs_the_same_hashes_whatever_the_name(staff, name):
    passwords.HASHER.reset_mock()
    with mock.patch("hashlib.scrypt", return_value=b"key") as scrypt:
        assert staff.log_in(name, "another password") is None
    assert scrypt.call_count == 1
    assert passwords.HASHER.hash.call_count + passwords.HASHER.verify.call_count == 1
