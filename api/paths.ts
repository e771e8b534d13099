// Bundled, this file lies in a folder directly under dist/.
import { fileURLToPath } from "node:url";

export const HANDLERS = new URL("../handlers/", import.meta.url);
export const WORKER = new URL("../cli/worker.js", import.meta.url);
export const CHECKER = new URL("../cli/checker.js", import.meta.url);
export const TRAIN_SIDE = new URL("train-thread.mjs", HANDLERS);
export const SAMPLE_MANIFEST = fileURLToPath(new URL("../../manifests/sample.yaml", import.meta.url));
export const MODULE_HOST = fileURLToPath(new URL("../cli/module-host.js", import.meta.url));
export const NOVELIST = fileURLToPath(new URL("../cli/novelist.js", import.meta.url));
