// Preloaded into a command. Kills it just before its Nth change to a folder or a bucket.
const fs = require("node:fs");
const http = require("node:http");
const { syncBuiltinESMExports } = require("node:module");

let changes = 0;

function watch(owner, name, isChange) {
  const original = owner[name];
  owner[name] = (...args) => {
    if (isChange(...args) && ++changes >= Number(process.env.KILL_AT)) process.kill(process.pid, "SIGKILL");
    return original(...args);
  };
}

watch(fs.promises, "rename", () => true);
watch(fs.promises, "rm", (path) => !path.endsWith(".unfinished"));
watch(http, "request", ({ method }) => method === "PUT" || method === "DELETE");
syncBuiltinESMExports();
