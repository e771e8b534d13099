import * as z from "zod";
import { Language, Slug, Text } from "./common.ts";
import { EventType, LOG_DETAILS, LOG_FIELDS, Permission } from "./personal.ts";

export const DateOrder = z.enum(["dmy", "mdy", "ymd"]);
export type DateOrder = z.infer<typeof DateOrder>;

const DETAILS = [...LOG_DETAILS, ...Permission.options];

/** A source may state these for all of its files. */
export const LogSettings = z.object({
  /** Of the times that name no zone. */
  timezone: Text.optional(),
  /** The log's own words for our types of event. */
  event_types: z.record(z.string(), z.enum([...EventType.options, "ignore"])).optional(),
  /** From our field to its path in the log's records, such as `properties.entity_id`. */
  columns: z
    .partialRecord(
      z.enum([...LOG_FIELDS, ...DETAILS, ...DETAILS.map((name) => `metadata.${name}` as const)]),
      Text,
    )
    .optional(),
  /** Of dates such as 01/02/2025, in a file whose own dates do not settle it. */
  date_order: DateOrder.optional(),
});

/** What a manifest may say about how to read a file. All of it is part of the parse tasks' keys. */
export const FileSettings = z.strictObject({
  title: Text.optional(),
  author: Text.optional(),
  language: Language.optional(),
  encoding: Text.optional(),
  /** What each text file of a folder or a zip is, where that is not to be guessed. */
  each_file: z.enum(["chapter", "novel"]).optional(),
  /** Whether bytes that mean nothing in a novel's encoding refuse it, which is the default. */
  damaged_characters: z.enum(["refuse", "replace"]).optional(),
  /** Whether adverts and navigation lines that most chapters repeat are dropped, which is the default. */
  repeated_lines: z.enum(["drop", "keep"]).optional(),
  /** Between the fields of CSV. */
  delimiter: z
    .string()
    .regex(/^(tab|[\t !#-/:-@^|~])$/, 'must be one punctuation mark, such as ";", or "tab"')
    .optional(),
  /** The decimal mark, which settles whether 1.000 is one or a thousand. */
  decimal: z.enum([".", ","]).optional(),
  /** Which of the kind's shapes the file has, where its columns do not tell. */
  shape: Text.optional(),
  /** Goodreads files with the same `id_set` share their user and book ids, and give one row of priors. */
  id_set: Slug.optional(),
  ...LogSettings.shape,
});
export type FileSettings = z.infer<typeof FileSettings>;
