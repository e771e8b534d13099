import type { RecordSink } from "../../io/formats/records.ts";
import type { Shape } from "../kind.ts";
import type { ParseInput } from "../parsed.ts";
import { DENSE_IDS } from "./id-totals.ts";
import { Tally } from "./tally.ts";

/** The sets of ids that are told apart without the `id_set` setting. */
export const ID_SETS = {
  /** UCSD's JSON files and what was cut from them: users are 32 hex digits, and books have Goodreads' ids. */
  ucsd: "ucsd",
  /** UCSD's interactions CSV, which numbers users and books from 0. */
  ucsdCsv: "ucsd-csv",
  goodbooks: "goodbooks",
  libraries: "library-exports",
};

/** Makes a shape's `open` from the way that its records go into a tally. */
export function tallying(sinkFor: (tally: Tally, input: ParseInput) => RecordSink): Shape["open"] {
  return (input, workspace) => {
    const { syntax, shape } = input.layout;
    const tally = new Tally(syntax === "csv" && shape === "ratings" ? DENSE_IDS : 0);
    return { ...sinkFor(tally, input), finish: async () => ({ partial: await tally.save(workspace) }) };
  };
}
