"""Claims to argue from, and an agent to argue with. Everyone here is invented."""

import sys
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from regesta import ClaimDraft
from tests.support import say

SALE = "Lucas Mena vendió una casa a Inés Rojas."
SUIT = "Inés Rojas demandó a Lucas Mena."


def sale(project, **details):
    roles = {"subject": "Lucas Mena", "object": "una casa", "recipient": "Inés Rojas"}
    details = {"reference": "Notaría 1, f. 3", **details}
    return say(project, SALE, roles, verb="vendió", details=details)


def suit(project):
    roles = {"subject": "Inés Rojas", "object": "Lucas Mena"}
    return say(project, SUIT, roles, verb="demandó", details={"reference": "Civiles 2"})


def resting(kind, on, /, text="Riñeron.", **fields):
    """A claim as the API takes it, on premises, a witness or a query."""
    key = {"testimony": "witness", "calculation": "query"}.get(kind, "premises")
    return {"text": text, "grounding": {"kind": kind, key: on}, **fields}


def conclude(project, *arguments, **fields):
    return project.claims.create(ClaimDraft(**resting(*arguments, **fields))).claim.id


def flags(chain):
    return {each["flag"]: each["claim"] for each in chain["flags"]}


def done(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    """The status, and all that the error says."""
    error = response.json()["error"]
    problems = (f"{each['where']}: {each['message']}" for each in error["problems"])
    return response.status_code, "\n".join([error["message"], *problems])


class Agent:
    def __init__(self, client):
        self.client = client

    async def __call__(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    async def refused(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        return result.content[0].text


@asynccontextmanager
async def agent(path, *options, **environment):
    """`regesta mcp` in a process of its own, through the SDK's client."""
    arguments = ["-m", "regesta_api", "mcp", "-p", str(path), *options]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=environment)
    async with Client(server) as client:
        yield Agent(client)
