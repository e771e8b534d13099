import { openTarget, type StoreOptions } from "../../api/target.ts";
import { releasesThatDrewOn } from "../../core/audit/drew-on.ts";
import { modelsThatDrewOn } from "../../core/personal/models.ts";
import { heldOn } from "../../core/personal/subject.ts";
import { assertPersonal } from "../../core/runs/forget.ts";
import { type OutputOptions, printResult } from "../output.ts";

export async function run(
  typed: string,
  options: OutputOptions & StoreOptions & { source: string },
): Promise<void> {
  const [{ store }, { source }] = [await openTarget(options), options];
  await assertPersonal(store, source);
  const { user, traces, forgotten_at, records } = await heldOn(store, source, typed);
  const releases = await releasesThatDrewOn(store, source, [traces]);
  const models = await modelsThatDrewOn(store, source, [traces]);
  const { pseudonyms } = traces;
  printResult(options, { source, user, pseudonyms, forgotten_at, records, releases, models }, [
    `${user} in ${source}, as ${pseudonyms.join(" and ")}${forgotten_at ? `, forgotten at ${forgotten_at}` : ""}`,
    `Records: ${records.length}`,
    ...records.map(({ file, line, record }) => `  ${file}:${line}  ${JSON.stringify(record)}`),
    ...releases.flatMap(({ release, holds, rows }) => [
      `${release} holds: ${holds.join(", ")}`,
      ...rows.map((row) => `  ${JSON.stringify(row)}`),
    ]),
    ...models.map(({ folder }) => `The model in ${folder} may have learned from them.`),
  ]);
}
