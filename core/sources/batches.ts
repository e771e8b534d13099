import type { Fields } from "../io/formats/fields.ts";
import { valuesOf } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { MergeFile, Shape } from "./kind.ts";
import type { ParseInput } from "./parsed.ts";

/** A shape's `open`, for a partial of JSON lines that each list what some records gave. Undefined is left out. */
export function inBatches<Line>(
  lineOf: (fields: Fields, input: ParseInput) => Line | undefined,
): Shape["open"] {
  return (input, workspace) => {
    const sink = workspace.open("batches.jsonl");
    const batch: Line[] = [];
    async function flush(): Promise<void> {
      if (batch.length > 0) await sink.write(Buffer.from(`${JSON.stringify(batch.splice(0))}\n`));
    }
    return {
      add(fields) {
        const line = lineOf(fields, input);
        if (line !== undefined) batch.push(line);
      },
      flush,
      async finish() {
        await flush();
        return { partial: await sink.close() };
      },
    };
  };
}

/** Hands on each line that the files of one shape gave, in order. */
export async function eachLine<Line>(
  store: Store,
  files: MergeFile[],
  shape: Shape,
  take: (line: Line) => void,
): Promise<void> {
  for (const { key } of files.flatMap(({ layout, partials }) =>
    layout.shape === shape.name ? partials : [],
  )) {
    for await (const batch of valuesOf<Line[]>(store.read(key))) for (const line of batch) take(line);
  }
}
