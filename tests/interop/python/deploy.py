"""Deploys a charm with python-libjuju to the store's current model, waits for idle, and prints the units as JSON.

Usage: deploy.py CHARM
"""

import asyncio
import json
import sys

from juju.model import Model

HANG_GUARD = 180


async def main(charm: str) -> None:
    model = Model()
    await model.connect()
    try:
        application = await model.deploy(charm, num_units=2)
        await model.wait_for_idle([application.name], status="active", idle_period=1, timeout=HANG_GUARD)
        print(json.dumps({unit.name: [unit.workload_status, unit.agent_status] for unit in application.units}))
    finally:
        await model.disconnect()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
