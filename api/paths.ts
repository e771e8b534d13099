// Bundled, this file lies in dist/cli/.
import { fileURLToPath } from "node:url";

export const HANDLERS = new URL("../handlers/", import.meta.url);
export const WORKER = new URL("worker.js", import.meta.url);
export const SAMPLE_MANIFEST = fileURLToPath(new URL("../../manifests/sample.yaml", import.meta.url));
export const MODULE_HOST = fileURLToPath(new URL("module-host.js", import.meta.url));
