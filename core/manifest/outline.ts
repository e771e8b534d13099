import * as z from "zod";
import { FileSettings } from "../../schemas/file-settings.ts";

const Maybe = z.string().optional().catch(undefined);

function listOf<T extends z.ZodType>(item: T): z.ZodType<(z.infer<T> | undefined)[]> {
  return z.array(item.optional().catch(undefined)).catch([]);
}

const OutlineFile = z.object({
  url: Maybe,
  path: Maybe,
  name: Maybe,
  sha256: z.unknown().optional(),
  encoding: Maybe,
  each_file: FileSettings.shape.each_file.catch(undefined),
  damaged_characters: FileSettings.shape.damaged_characters.catch(undefined),
});
export type OutlineFile = z.infer<typeof OutlineFile>;

/** The keys of a source that only an event log can have. */
export const LOG_KEYS = [
  "retain_days",
  "as_of",
  "always_logged",
  "timezone",
  "event_types",
  "columns",
  "date_order",
] as const;

const OutlineSource = z.object({
  id: Maybe,
  kind: Maybe,
  access: Maybe,
  license: z.object({ spdx: Maybe, publish: Maybe }).optional().catch(undefined),
  personal: z.boolean().optional().catch(undefined),
  ...(Object.fromEntries(LOG_KEYS.map((key) => [key, z.unknown().optional()])) as Record<
    (typeof LOG_KEYS)[number],
    z.ZodOptional<z.ZodUnknown>
  >),
  consent: z.unknown().optional(),
  files: listOf(OutlineFile),
});
export type OutlineSource = z.infer<typeof OutlineSource> & { path: ["sources", number]; used: boolean };

/** Whatever can be read of a manifest's sources, so that rules are checked even beside a schema error. */
export function outlineOf(manifest: unknown): OutlineSource[] {
  const { sources } = z
    .object({ sources: listOf(OutlineSource) })
    .catch({ sources: [] })
    .parse(manifest);
  return sources.flatMap((source, i) =>
    source
      ? [{ ...source, path: ["sources", i], used: source.access === "open" || source.access === "granted" }]
      : [],
  );
}
