"""python-libjuju, as a runner of `cargo xtask bench`. xtask/src/bench/run.rs describes the protocol."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from juju.client import client
from juju.client.connection import Connection

IN_FLIGHT = 64


def mark(result: int) -> None:
    print(result, flush=True)
    sys.stdin.readline()


async def repeat(call: Callable[[], Awaitable[int]], calls: int, callers: int) -> int:
    async def caller() -> int:
        return sum([await call() for _ in range(calls // callers)])

    return sum(await asyncio.gather(*(caller() for _ in range(callers))))


async def main(address: str, ca_file: str, model: str, workload: str, *stages: str) -> None:
    connection = await Connection.connect(address, model, "admin", "password", Path(ca_file).read_text())
    pinger = client.PingerFacade.from_connection(connection)
    facade = client.ClientFacade.from_connection(connection)
    watcher = client.AllWatcherFacade.from_connection(connection)

    async def ping() -> int:
        await pinger.Ping()
        return 1

    async def status() -> int:
        applications = (await facade.FullStatus()).applications.values()
        return sum(unit.workload_status.status == "active" for app in applications for unit in app.units.values())

    async def deltas() -> int:
        units = (delta.data for delta in (await watcher.Next()).deltas if delta.entity == "unit")
        return sum(unit["workload-status"]["current"] == "active" for unit in units)

    mark(await ping())
    call = {"ping": ping, "pipeline": ping, "status": status, "deltas": deltas}[workload]
    for calls in stages:
        mark(await repeat(call, int(calls), IN_FLIGHT if workload == "pipeline" else 1))
    await connection.close()


asyncio.run(main(*sys.argv[1:]))
