import { TableWriter } from "../../core/io/table-writer.ts";
import { tabulate } from "../../core/stages/tabulate/run.ts";
import { TabulateInput, type TabulateResult } from "../../schemas/gate.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask<TabulateInput, TabulateResult>({
  stage: "tabulate",
  input: TabulateInput,
  async run(input, { store, workspace }) {
    const writers = {
      novels: new TableWriter(workspace, "novels"),
      chapters: new TableWriter(workspace, "chapters"),
    };
    for await (const { table, split, row } of tabulate(store, input)) await writers[table].add(split, row);
    return { parts: [...(await writers.novels.close()), ...(await writers.chapters.close())] };
  },
});
