"""Does one whole job of `cargo xtask bench` with jubilant or python-libjuju.

Usage: jobs.py CLIENT JOB CHARM MODEL...
"""

import asyncio
import sys

ACTIONS = 20
HANG_GUARD = 600
UNITS = 3


def with_jubilant(job: str, charm: str, models: list[str]) -> None:
    # Each client is charged only for its own imports.
    import jubilant

    juju = jubilant.Juju(model=models[0], wait_timeout=HANG_GUARD)
    if job == "status":
        for model in models:
            jubilant.Juju(model=model).status()
    elif job == "deploy":
        juju.deploy(charm, "job", num_units=UNITS, base="ubuntu@22.04")
        juju.wait(lambda status: jubilant.all_active(status) and len(status.get_units("job")) == UNITS)
    else:
        for _ in range(ACTIONS):
            juju.run("job/0", "backup")


async def with_libjuju(job: str, charm: str, name: str) -> None:
    from juju.model import Model

    model = Model()
    await model.connect(name)
    try:
        if job == "status":
            await model.get_status()
        elif job == "deploy":
            await model.deploy(charm, num_units=UNITS, base="ubuntu@22.04")
            await model.wait_for_idle(["job"], status="active", wait_for_exact_units=UNITS, timeout=HANG_GUARD)
        else:
            for _ in range(ACTIONS):
                await (await model.units["job/0"].run_action("backup")).wait()
    finally:
        await model.disconnect()


async def in_every_model(job: str, charm: str, models: list[str]) -> None:
    await asyncio.gather(*(with_libjuju(job, charm, model) for model in models))


if __name__ == "__main__":
    client, job, charm, *models = sys.argv[1:]
    if client == "jubilant":
        with_jubilant(job, charm, models)
    else:
        asyncio.run(in_every_model(job, charm, models))
