import aiohttp
import pytest

from tests.web.serving import LOOPBACK, Phone, invitation
from tracker.web.server import Server


@pytest.fixture
async def client():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as client:
        yield client


@pytest.fixture
async def serve(tmp_path):
    servers = []

    async def serve(fight, save="fight.json", address=LOOPBACK, **hooks):
        servers.append(Server(fight.session, tmp_path / save, tmp_path / "phones", **hooks))
        await servers[-1].start(address)
        return servers[-1]

    yield serve
    for server in servers:
        await server.stop()


@pytest.fixture
async def join(client):
    phones = []

    async def join(server, name, query=""):
        phones.append(await Phone(client, invitation(server, name).link).open(query))
        return phones[-1]

    yield join
    for phone in phones:
        phone.close()
