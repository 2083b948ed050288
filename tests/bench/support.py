import pytest

from bench.process import find_program, peers_folder


def installed(name):
    """The path of a program that the tests can do without."""
    return find_program(name, peers_folder()) or pytest.skip(f"{name} is not on PATH or under $NACRE_PEERS")
