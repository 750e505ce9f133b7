// js-libjuju, as a runner of `cargo xtask bench`. xtask/src/bench/run.rs describes the protocol.

import { once } from "node:events";
import { readFileSync, writeSync } from "node:fs";
import process from "node:process";

import { connectAndLogin } from "@canonical/jujulib";
import AllWatcherV3 from "@canonical/jujulib/dist/api/facades/all-watcher/AllWatcherV3.js";
import ClientV8 from "@canonical/jujulib/dist/api/facades/client/ClientV8.js";
import PingerV1 from "@canonical/jujulib/dist/api/facades/pinger/PingerV1.js";
import WebSocket from "ws";

const IN_FLIGHT = 64;
const [address, caFile, model, workload, ...stages] = process.argv.slice(2);

async function mark(result) {
  writeSync(1, `${result}\n`);
  await once(process.stdin, "data");
}

const sum = (items, count) => items.reduce((total, item) => total + count(item), 0);

async function repeat(call, calls, callers) {
  const caller = async () => {
    let total = 0;
    for (let made = 0; made < calls / callers; made++) total += await call();
    return total;
  };
  return sum(await Promise.all(Array.from({ length: callers }, caller)), Number);
}

class Trusting extends WebSocket {
  constructor(url) {
    super(url, { ca: readFileSync(caFile), servername: "juju-apiserver" });
  }
}

const { conn, logout } = await connectAndLogin(
  `wss://${address}/model/${model}/api`,
  { wsclass: Trusting, facades: [AllWatcherV3, ClientV8, PingerV1] },
  { username: "admin", password: "password" },
);
const { allWatcher, client, pinger } = conn.facades;

async function ping() {
  await pinger.ping();
  return 1;
}

async function status() {
  const { applications } = await client.fullStatus({ patterns: [] });
  const isActive = (unit) => unit["workload-status"].status === "active";
  return sum(Object.values(applications), ({ units }) => sum(Object.values(units), isActive));
}

async function watch() {
  const { "watcher-id": id } = await client.watchAll();
  const isActive = ([kind, , entity]) => kind === "unit" && entity["workload-status"].current === "active";
  return async () => sum((await allWatcher.next({ id })).deltas, isActive);
}

await mark(await ping());
const call = workload === "deltas" ? await watch() : { ping, pipeline: ping, status }[workload];
for (const calls of stages) {
  await mark(await repeat(call, Number(calls), workload === "pipeline" ? IN_FLIGHT : 1));
}
logout();
process.stdin.destroy();
