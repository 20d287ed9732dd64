"""Every person named in these tests is invented."""

import pytest

from tests.checks.endpoint import Endpoint
from tests.support import say

SALE = "Lucas Mena vendió la mina El Salto a Inés Rojas en 1790."
PARTIES = {"subject": "Lucas Mena", "object": "la mina El Salto", "recipient": "Inés Rojas"}


@pytest.fixture
def sale(project):
    """A claim of the owner's."""
    return say(project, SALE, PARTIES, verb="vendió", date="1790")


@pytest.fixture
def endpoint():
    """An OpenAI-compatible server of our own, on loopback."""
    with Endpoint() as server:
        yield server
