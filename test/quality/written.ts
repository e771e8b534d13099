/** Readers' rows as the files that the check stage reads, one reader to a file. */
export function partsOf(readers) {
  return readers.flatMap((rows) => [
    { table: "trajectories", split: rows.split, lines: () => [JSON.stringify(rows.trajectory)] },
    { table: "observations", split: rows.split, lines: () => [JSON.stringify(rows.observation)] },
    {
      table: "state_updates",
      split: rows.split,
      lines: () => rows.examples.map((row) => JSON.stringify(row)),
    },
  ]);
}
