// Turns what the licence gate admitted into the novels and chapters tables.

import { valuesOf } from "../../io/store/objects.ts";
import { sumOf } from "../../math/numbers.ts";
import type { TabulateInput } from "../calibrate/shares.ts";
import { CALIBRATE } from "../calibrate/stage.ts";
import { DESCRIBE } from "../describe/stage.ts";
import { PARSE } from "../parse/stage.ts";
import type { Stage, Task } from "../stage.ts";
import { GZIP_RATIO, Parts, resultOf, unlessReused } from "../stage.ts";

const BYTES_A_SECOND = 5e6;
/** About how much of the novels' text one task takes. */
const BYTES_A_TASK = 16e6;

export const TABULATE: Stage<TabulateInput, Parts> = {
  name: "tabulate",
  phase: "derive",
  reads: [PARSE, DESCRIBE, CALIBRATE],
  releases: ["parts"],
  result: Parts,
  async plan(view) {
    const { tabulate } = await resultOf(view, CALIBRATE);
    const tasks: Task<TabulateInput>[] = [];
    for await (const input of valuesOf<TabulateInput>(view.store.read(tabulate.key))) tasks.push({ input });
    return tasks;
  },
  estimate(outlook) {
    const text = sumOf(outlook.files, ({ kind, textBytes }) =>
      kind.yields.includes("novels") ? textBytes : 0,
    );
    const work = unlessReused(outlook, Math.ceil(text / BYTES_A_TASK), text / BYTES_A_SECOND);
    return { ...work, bytes: text / GZIP_RATIO };
  },
};
