// A pilot's study file, a reader's preference library, and the forms that a reader sends.
import * as z from "zod";
import { type Candidate, Rule } from "./agent-protocol.ts";
import { Count, Language, Sha256, Slug, Text } from "./common.ts";
import { Tag } from "./feedback.ts";
import { Permission } from "./personal.ts";
import { ModelSource } from "./writing.ts";

/** A name from the list of agents, with "+planner" after it or without; AUTHOR; or one of a study's `writers`. */
export type PilotAgent = string;

/** The agent that gives a novel's own next passages. */
export const AUTHOR = "author";

export const MAX_NOVELS = 200;

/** What may not change once a reader has begun. */
export const Design = z.strictObject({
  release_digest: Sha256,
  language: Language,
  novels: z.array(Text).min(1).max(MAX_NOVELS),
  max_length: z.int().positive(),
  agents: z
    .array(z.string())
    .min(2)
    .max(6)
    .refine((agents) => new Set(agents).size === agents.length, "must not name an agent twice"),
  turns: z.int().min(3).max(5),
  pairs: z.int().min(0).max(40),
  choices: z.int().min(1).max(40).default(8),
  review_every: z.int().positive(),
  seed: Count,
});
export type Design = z.infer<typeof Design>;

const Panel = z.strictObject({
  id_parameter: z.string().regex(/^[\w.-]+$/, "must be a name such as PROLIFIC_PID"),
  completion_code: z.string("must be text: put it in quotes").trim().min(1).optional(),
  return_url: z.url({ protocol: /^https?$/ }).optional(),
});

/** What a panel site puts into the open link. A placeholder that it failed to fill has brackets, and is refused. */
export const ParticipantId = z.string().regex(/^[\w.@+:=-]{1,128}$/);

const Reachable = ModelSource.refine(
  ({ endpoint, file }) => endpoint ?? file,
  "must have an endpoint or a file",
);

export const Study = Design.extend({
  title: Text,
  contact: z.string().trim(),
  release: Text,
  panel: Panel.refine(
    (panel) => panel.completion_code ?? panel.return_url,
    "needs a completion_code or a return_url",
  ).optional(),
  /** Says what readers' comments mean, for the agents. */
  reader: z.strictObject({ model: Reachable }).optional(),
  model: Reachable.refine(
    ({ license }) => license.publish === "text",
    "must have a licence with `publish: text`",
  ).optional(),
  /** By name: the file of an agent for the writing task. */
  writers: z.record(Slug, Text).optional(),
  chapter_tokens: z.int().min(32).max(4_000).default(600),
  max_tokens: z.int().positive().default(2_000_000),
});
export type Study = z.infer<typeof Study>;

export const MAX_PREFERENCES = 5;
export const MAX_WORDS_LENGTH = 2_000;
export const MAX_TITLE_LENGTH = 80;
export const MAX_LINE_LENGTH = 400;

/** Few enough for a phone. Each says that the reader wants more or less of something. */
export const MenuTag = Tag.extract([
  "pacing_slow",
  "pacing_rushed",
  "tension_flat",
  "tension_stressful",
  "dialogue_scarce",
  "dialogue_endless",
  "lore_thin",
  "lore_heavy",
  "lead_passive",
  "women_sidelined",
  "cast_jumps",
  "mood_bleak",
]);
export type MenuTag = z.infer<typeof MenuTag>;

/** A form gives one value as a text, several as a list, and none as nothing. */
function several<T extends z.ZodType>(item: T) {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item).max(100));
}

function orNull<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => (value === "" || value === undefined ? null : value), schema.nullable());
}

/** A browser sends each line break as two characters, and counts it as one. */
function words(most: number) {
  return z
    .string()
    .default("")
    .transform((text) =>
      text
        .replace(/\r\n?/g, "\n")
        .replace(/[^\P{Cc}\n\t]/gu, "")
        .trim(),
    )
    .pipe(z.string().max(most));
}

const Ticked = z.preprocess(Boolean, z.boolean());

export const ConsentForm = z.object(
  Object.fromEntries(Permission.options.map((name) => [name, Ticked])) as Record<Permission, typeof Ticked>,
);
export type Permissions = z.infer<typeof ConsentForm>;

/** Asked only where a model or an agent writes, or a model reads comments. It is the study's own, and no part of the event log. */
export const WriterConsentForm = z.object({ may_prompt: Ticked });

export const EntryKind = z.enum(["style", "taboo", "tone", "format", "other"]);
/** `memory` is the choice among chapters, and `generator` the prompt of a model that writes them. */
export const Mount = z.enum(["memory", "generator"]);

export const EntryForm = z.object({
  id: z.uuid(),
  title: words(MAX_TITLE_LENGTH).pipe(Text),
  kind: EntryKind,
  keys: words(MAX_LINE_LENGTH).transform((text) => [
    ...new Set(text.split(/\s*[,，、;；\n]\s*/).filter(Boolean)),
  ]),
  content: words(MAX_WORDS_LENGTH),
  /** All that an agent that chooses understands of the entry. */
  rule: orNull(
    z
      .string()
      .transform((text): unknown => ({ direction: text.split(" ")[0], axis: text.split(" ")[1] }))
      .pipe(Rule),
  ),
  mount: several(Mount),
  always_on: Ticked,
  status: z.enum(["active", "archived"]).default("active"),
});
export type Entry = z.infer<typeof EntryForm> & { source: "manual" | "learned" };

export const PairForm = z.object({ choice: z.enum(["0", "1", "neither", "skip"]) });

/** `asked` is what the reader said that they feel like reading. */
export const StartForm = z.object({ picks: several(z.uuid()), asked: words(MAX_LINE_LENGTH).optional() });

const Rating = orNull(z.coerce.number().int().min(1).max(5));

export const CheckForm = z.object({ rating: Rating });
/** The attention check asks for this rating. */
export const CHECK_RATING = 2;

export const TurnForm = z.object({
  rating: Rating,
  tags: several(MenuTag),
  comment: words(MAX_WORDS_LENGTH),
  edit: words(MAX_WORDS_LENGTH),
  /** The words that `edit` replaces. */
  original: z.string().optional(),
  skip: Ticked.optional(),
  stop: Ticked,
  /** While the page was visible. Null without scripts. */
  dwell_ms: orNull(z.coerce.number().int().nonnegative()),
});
export type TurnAnswer = z.infer<typeof TurnForm>;

export const ReviewForm = z.union([
  z.object({ action: z.enum(["approve", "skip"]) }),
  z.object({ action: z.literal("merge"), into: z.uuid() }),
  z.object({ action: z.literal("edit"), entry: EntryForm }),
]);

/** `turns` are numbered over the whole study, from 1. */
export type Proposal = { rule: Rule; pairs: number; turns: number[] };

/** One screen. A reader's browser gets only a part of it, and never `offer` or `by`. */
export type Step =
  | {
      kind: "pair";
      /** None, where the choice is between two written stories. */
      passages: string[];
      /** In a direct choice: for each side, the reading whose agent stands behind it. */
      by?: number[];
      answer?: z.infer<typeof PairForm>;
    }
  | { kind: "check"; answer?: z.infer<typeof CheckForm> }
  | { kind: "start"; reading: number; answer?: z.infer<typeof StartForm> & { context: Entry[] } }
  | {
      kind: "turn";
      reading: number;
      offer: Candidate[];
      chapter: Candidate;
      written?: string;
      /** The novel that `written` goes on from. An earlier version did not store it. */
      novel_id?: string;
      /** The text of a passage from a novel. It is kept so that an export needs no release. */
      excerpt?: string;
      answer?: TurnAnswer;
      /** What a model took the answer's comment to mean. Null if nothing, or if it gave no answer. */
      comment_tag?: Tag | null;
    }
  | { kind: "review"; proposal: Proposal; answer?: z.infer<typeof ReviewForm> };

export type StepOf<Kind> = Extract<Step, { kind: Kind }>;

/** All that decides a reader's next screen. `order` is their agents, and `seat` the number of their invitation. */
export type Course = { seat: number; order: PilotAgent[]; steps: Step[] };
