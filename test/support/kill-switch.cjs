// Preloaded into a one-worker build. Logs each write to the store, and sends a signal just before a chosen one.
const fs = require("node:fs");
const http = require("node:http");
const { syncBuiltinESMExports } = require("node:module");
const { isMainThread } = require("node:worker_threads");

const { WRITE_LOG, KILL_STAGE, KILL_AT, KILL_SIGNAL = "SIGKILL" } = process.env;
let stage = "";
let writes = 0;

const seen = new Set();

function beforeWrite(path) {
  // A write is tried a second time when its folder did not exist.
  if (seen.has(path)) return;
  seen.add(path);
  const planned = /runs\/[^/]+\/(\w+)\/(plan\.json|tasks\.jsonl|batches\.json)/.exec(path);
  if (planned) {
    [stage, writes] = [planned[1], 0];
    return;
  }
  if (WRITE_LOG) fs.appendFileSync(WRITE_LOG, `${stage}\n`);
  if (stage === KILL_STAGE && ++writes >= Number(KILL_AT)) {
    process.kill(process.pid, KILL_SIGNAL);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
}

function watch(owner, name, pathOf) {
  const original = owner[name];
  owner[name] = (...args) => {
    const path = pathOf(...args);
    if (path) beforeWrite(path);
    return original(...args);
  };
}

if (!isMainThread) {
  watch(fs.promises, "rename", (_, to) => to);
  watch(fs.promises, "link", (_, to) => to);
  watch(http, "request", ({ method, path }) => method === "PUT" && path);
  syncBuiltinESMExports();
}
