// What `forget`, `subject`, `gc` and `build` say of erasures.
import type { Forgotten } from "../core/runs/forget.ts";
import { columns } from "./output.ts";

export function erasureLines({
  source,
  records_erased,
  events_expired,
  unreadable_erased,
  removed,
  models,
  releases,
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
    ...releaseLines(releases),
  ];
}

function releaseLines(releases: Forgotten["releases"]): string[] {
  const listed = releases.filter(({ holds }) => holds.length > 0);
  const table = (withdrawn: boolean): string[] =>
    columns(
      listed
        .filter((one) => one.withdrawn === withdrawn)
        .map(({ release, holds, address }) => [`  ${release}`, holds.join(", "), address]),
    );
  const [gone, standing] = [table(true), table(false)];
  const raw = [...new Set(releases.flatMap(({ in_raw }) => in_raw))];
  return [
    ...(gone.length > 0
      ? ["These releases drew on what was erased, and are withdrawn:", ...gone, ...REMOVAL]
      : []),
    ...(standing.length > 0 ? [STANDING, ...standing] : []),
    ...raw.map((address) => `Not erased, because raw/ is permanent: ${address}`),
  ];
}

const REMOVAL = [
  "Their bytes are still there. Remove each of those folders with `rm -r`; in a bucket, see Removal in docs/aws.md.",
  "If one was published to the Hugging Face Hub, delete that repository in its settings: its history keeps every version.",
  "Then build again, for a release without them.",
];

const STANDING =
  "These hold no row of theirs, but figures that they are among. `novel-feedback withdraw` takes one down:";
