// Writes core/readers/rules/sample-readers.json from a release of the sample.
// Usage: npm start && npx tsx bench/craft/sample-readers.ts store/releases/sample/VERSION && npm run format
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parameterValues } from "../../core/readers/rules/parameters.ts";
import { Calibration } from "../../schemas/calibration.ts";

const read = (name: string) => JSON.parse(readFileSync(join(process.argv[2], name), "utf8"));
const { parameters, world_digest: _, ...calibration } = Calibration.parse(read("calibration.json"));
const { seed } = read("public_manifest.json").parameters;
const fitted = parameterValues(parameters.filter(({ origin }) => origin === "fitted"));
writeFileSync("core/readers/rules/sample-readers.json", JSON.stringify({ seed, ...calibration, fitted }));
