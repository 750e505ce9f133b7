// Logs in with js-libjuju, lists the user's models, and prints each one's units as JSON.
//
// Reads { address, ca, username, password } from stdin.

import { json } from "node:stream/consumers";

import { connectAndLogin, generateModelURL } from "@canonical/jujulib";
import Client from "@canonical/jujulib/dist/api/facades/client/index.js";
import ModelManager from "@canonical/jujulib/dist/api/facades/model-manager/index.js";
import WebSocket from "ws";

const { address, ca, username, password } = await json(process.stdin);

class ControllerSocket extends WebSocket {
  constructor(url) {
    super(url, { ca, servername: "juju-apiserver" });
  }
}

async function withFacades(url, use) {
  const options = { wsclass: ControllerSocket, facades: [Client, ModelManager] };
  const { conn, logout } = await connectAndLogin(url, options, { username, password });
  try {
    return await use(conn.facades);
  } finally {
    logout();
  }
}

const listing = await withFacades(`wss://${address}/api`, ({ modelManager }) =>
  modelManager.listModels({ tag: `user-${username}` }),
);
const models = {};
for (const { model } of listing["user-models"]) {
  const status = await withFacades(generateModelURL(address, model.uuid), ({ client }) =>
    client.fullStatus({ patterns: [] }),
  );
  const units = Object.values(status.applications ?? {}).flatMap(({ units }) => Object.entries(units ?? {}));
  models[model.name] = Object.fromEntries(units.map(([name, unit]) => [name, unit["workload-status"].status]));
}
console.log(JSON.stringify(models));
