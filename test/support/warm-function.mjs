// Runs handler bundles for the parent process, as a warm Lambda instance does.
import { pathToFileURL } from "node:url";

const worker = import(pathToFileURL("dist/cli/worker.js"));

process.on("message", async ({ id, name, event }) => {
  const bundle = pathToFileURL(`dist/handlers/${name}.mjs`).href;
  const reply = await (await worker).default({ bundle, event, timeoutMs: 900_000 });
  process.send({ id, reply, peakBytes: process.resourceUsage().maxRSS * 1024 });
});
