import { test } from "vitest";
import { expectEqualParquet } from "../audit/python.ts";
import { classicsRelease } from "../support/classics.ts";
import { SWEEP } from "../support/sweeps.ts";

// In CI, services/parquet.test.ts shows this of the sample.
test.runIf(SWEEP)(
  "DuckDB reads the classics' JSON lines and pyarrow their Parquet, with equal rows",
  async () => {
    await expectEqualParquet(await classicsRelease());
  },
  600_000,
);
