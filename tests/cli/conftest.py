import pytest

from tests.cli.people import Person


@pytest.fixture
def person(tmp_path):
    people = []

    def make(server):
        people.append(Person(tmp_path / f"home-{len(people)}", server))
        return people[-1]

    yield make
    for command in (command for each in people for command in each.started):
        command.process.kill()
        command.process.wait()
        command.end_input()


@pytest.fixture
def ada(person, platform):
    return person(platform.address)


@pytest.fixture
def bob(person, platform):
    return person(platform.address)
