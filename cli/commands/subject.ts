import { openTarget, type StoreOptions } from "../../api/target.ts";
import { releasesThatDrewOn } from "../../core/audit/drew-on.ts";
import { userNamed } from "../../core/personal/records.ts";
import { heldOn } from "../../core/personal/subject.ts";
import { assertPersonal } from "../../core/runs/forget.ts";
import { type OutputOptions, printResult } from "../output.ts";

export async function run(
  typed: string,
  options: OutputOptions & StoreOptions & { source: string },
): Promise<void> {
  const [{ store }, { source }, user] = [await openTarget(options), options, userNamed(typed)];
  await assertPersonal(store, source);
  const { traces, forgotten_at, records } = await heldOn(store, source, user);
  const releases = await releasesThatDrewOn(store, source, [traces]);
  const { pseudonyms } = traces;
  printResult(options, { source, user, pseudonyms, forgotten_at, records, releases }, [
    `${user} in ${source}, as ${pseudonyms.join(" and ")}${forgotten_at ? `, forgotten at ${forgotten_at}` : ""}`,
    `Records: ${records.length}`,
    ...records.map(({ file, line, record }) => `  ${file}:${line}  ${JSON.stringify(record)}`),
    ...releases.flatMap(({ release, holds, rows }) => [
      `${release} holds: ${holds.join(", ")}`,
      ...rows.map((row) => `  ${JSON.stringify(row)}`),
    ]),
  ]);
}
