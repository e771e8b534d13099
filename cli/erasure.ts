// What `forget`, `subject`, `gc` and `build` say of erasures.
import type { Forgotten } from "../core/runs/forget.ts";
import { columns } from "./output.ts";

export function erasedLines({
  source,
  records_erased,
  events_expired,
  unreadable_erased,
  removed,
  models,
}: Forgotten): string[] {
  const counts = [
    records_erased > 0 && `records of forgotten people: ${records_erased}`,
    events_expired > 0 && `events past their retention: ${events_expired}`,
    unreadable_erased > 0 && `records that could not be read: ${unreadable_erased}`,
  ].filter(Boolean);
  return [
    ...(counts.length > 0 ? [`Erased from ${source}: ${counts.join("; ")}.`] : []),
    ...removed.map(({ file, reason }) => `The copy of ${file} was removed whole (${reason}).`),
    ...models.map(
      ({ folder }) =>
        `The model in ${folder} may have learned from it. Delete it, and any that continues it.`,
    ),
  ];
}

export function withdrawalLines(releases: Forgotten["releases"]): string[] {
  const listed = releases.filter(({ holds }) => holds.length > 0);
  const rows = listed.map(({ release, holds, withdrawn, address }) => [
    `  ${release}`,
    holds.join(", ") + (withdrawn ? " (withdrawn)" : ""),
    address,
  ]);
  const raw = [...new Set(releases.flatMap(({ in_raw }) => in_raw))];
  return [
    ...(rows.length > 0
      ? [
          "These releases drew on what was erased. Withdraw each, and remove its files (Takedown, in docs/audit.md):",
          ...columns(rows),
        ]
      : []),
    ...raw.map((address) => `Not erased, because raw/ is permanent: ${address}`),
  ];
}
