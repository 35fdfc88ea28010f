import shutil

import pytest

from tests.pages.classes import keyed_class, plain_class


@pytest.fixture(scope="session")
def keyed(tmp_path_factory):
    return keyed_class(tmp_path_factory.mktemp("keyed"))


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    return plain_class(tmp_path_factory.mktemp("plain"))


@pytest.fixture
def keyed_copy(keyed, tmp_path):
    """For a test that changes the course."""
    return shutil.copytree(keyed, tmp_path / "course")


@pytest.fixture
def plain_copy(plain, tmp_path):
    return shutil.copytree(plain, tmp_path / "course")
