import pytest

from tropeline.characters.aliases import Name, bearers


def people(*texts):
    names = [Name.of(text.split()) for text in texts]
    found = bearers(names)
    return [found[name] for name in names]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Roy", "Ann"),
        ("Ann Roy", "Roy"),
        ("Ann Roy", "Annie"),
        ("Ann Roy", "Mrs. Roy"),
        ("Ann Roy", "ANN ROY"),
        ("Robert Hale", "Bob Hale"),
        ("Police Chief Martin Ruiz", "Chief Ruiz"),
        ("John Q. Adler", "John Adler"),
        ("young Tom", "Tom"),
        ("Otto van Dam", "Otto"),
    ],
)
def test_aliases_are_one_person(one, other):
    assert len(set(people(one, other))) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("John Roy", "Mary Roy"),
        ("John Roy", "John Lee"),
        ("John Roy", "Mrs. Roy"),
        ("Zorin Roy", "Mrs. Roy"),
        ("Mary Roy", "Mr. Roy"),
        ("Mr. Roy", "Mrs. Roy"),
        ("Miss Roy", "Mrs. Roy"),
        ("John Roy", "John Roy Jr."),
        ("Samuel Roy", "Samantha"),
    ],
)
def test_relatives_and_namesakes_are_two(one, other):
    first, second = people(one, other)
    assert not set(first) & set(second)


def test_a_slip_of_a_frequent_name_is_that_name_but_a_like_given_name_is_not():
    *_, kinkaid, kincaid = people(*["Kinkaid"] * 3, "Kincaid")
    *_, tom, toms = people(*["Tom"] * 3, "Toms")
    *_, daniel, daniela = people(*["Daniel"] * 3, "Daniela")
    assert kinkaid == kincaid and tom == toms and daniel != daniela


def test_a_shared_surname_may_be_either_bearer():
    john, mary, roy = people("John Roy", "Mary Roy", "Roy")
    assert set(roy) == {*john, *mary}
