// A manifest's `writing` and `reader`, and a release's writing.json.
import * as z from "zod";
import { Rule } from "./agent-protocol.ts";
import { Count, Language, Sha256, Slug, Text } from "./common.ts";
import { Estimate } from "./leaderboard.ts";
import { License } from "./manifest.ts";
import { VariableName } from "./personal.ts";

export const WRITING_FILE = "writing.json";

/** One task holds them all, and reads their recorded answers again each time that it goes on. */
const MAX_TURNS_WRITTEN = 5_000;

/** A manifest is kept with each run, so a secret has no place in it. */
const SECRET = /key|token|secret|passw|auth|cookie|^(sig|code)$/i;

const Endpoint = z
  .url({ protocol: /^https?$/, error: "must be an address such as http://127.0.0.1:8080/v1", abort: true })
  .refine((address) => {
    const { username, password, searchParams } = new URL(address);
    return !username && !password && ![...searchParams.keys()].some((name) => SECRET.test(name));
  }, "must hold no key or password: use api_key_env");

const HeaderName = z
  .string()
  .regex(/^[\w-]+$/, "must be a header's name")
  .toLowerCase();

/** A GGUF file. */
export const ModelFile = z
  .strictObject({
    url: z.url({ protocol: /^https?$/ }).optional(),
    path: Text.optional(),
    sha256: z
      .string({ error: "must be the file's SHA-256, as `sha256sum` gives it" })
      .toLowerCase()
      .pipe(Sha256),
    bytes: Count.optional(),
  })
  .refine(({ url, path }) => url !== undefined || path !== undefined, "must have a url or a path");
export type ModelFile = z.infer<typeof ModelFile>;

const OURS = ["model", "messages", "stream", "n", "max_tokens", "max_completion_tokens"];

const ModelFields = z.strictObject({
  name: Text,
  license: License.partial({ class: true }),
  /** With neither this nor a `file`, only recorded answers are used. */
  endpoint: Endpoint.optional(),
  api_key_env: VariableName.refine(
    (name) => !/^AWS_/i.test(name),
    "must not name one of AWS's own",
  ).optional(),
  /** The header that carries the key as it is, in place of `Authorization: Bearer`. */
  api_key_header: HeaderName.optional(),
  headers: z
    .record(HeaderName, z.string().regex(/^[ -~]*$/, "must be one line of ASCII"))
    .refine(
      (headers) => !Object.keys(headers).some((name) => SECRET.test(name)),
      "must hold no key: use api_key_env, and api_key_header",
    )
    .optional(),
  omit: z.array(z.enum(["top_p", "temperature", "seed", "logprobs", "response_format"])).optional(),
  parameters: z
    .record(z.string(), z.json())
    .refine((given) => !OURS.some((name) => name in given), `must not set any of ${OURS.join(", ")}`)
    .optional(),
  /** Its answers may come from more than one set of weights. */
  may_mix: z.boolean().optional(),
  file: ModelFile.optional(),
  threads: z.int().positive().optional(),
});

export const ModelSource = ModelFields.refine(
  ({ file, endpoint, parameters, omit }) => !(file && (endpoint ?? parameters ?? omit)),
  "must not have a file together with an endpoint, parameters or omit",
);
export type ModelSource = z.infer<typeof ModelSource>;

/** What a release says of a model. */
const ReleasedModel = ModelFields.pick({ name: true, license: true, parameters: true })
  .extend({ weights_sha256: Sha256.optional() })
  .strip();

export function releasedModel({ file, ...source }: ModelSource): z.infer<typeof ReleasedModel> {
  return ReleasedModel.parse({ ...source, ...(file && { weights_sha256: file.sha256 }) });
}

export const Level = z.enum(["trajectory", "candidate", "token", "edits"]);
export type Level = z.infer<typeof Level>;

export const WritingSettings = z
  .strictObject({
    model: ModelSource,
    judge: ModelSource.optional(),
    /** Of the novels that are continued. By default English, if any novel in it can be. */
    language: Language.optional(),
    stories: z.int().min(1).max(100).default(4),
    readers: z.int().min(2).max(500).default(12),
    chapters: z.int().min(1).max(20).default(5),
    chapter_tokens: z.int().min(32).max(4_000).default(400),
    candidates: z.int().min(2).max(8).default(4),
    levels: z.array(Level).min(1, "must list at least one level").default(Level.options),
    edit_rounds: z.int().min(2).max(100).default(12),
    edits_from: z.array(Slug).default([]),
    /** Manifests in earlier releases and runs have it. */
    free_comments: z.boolean().optional(),
    max_tokens: z.int().positive().default(2_000_000),
    concurrency: z.int().min(1).max(256).default(4),
  })
  .refine(
    ({ stories, readers, chapters }) => stories * readers * chapters <= MAX_TURNS_WRITTEN,
    `must have no more than ${MAX_TURNS_WRITTEN} for stories times readers times chapters`,
  )
  .refine(({ model, judge }) => judge?.name !== model.name, {
    path: ["judge", "name"],
    error: "must be another model than the one that writes",
  });
export type WritingSettings = z.infer<typeof WritingSettings>;

/** What a release says of them. How a model is reached, and how fast, changes nothing that it holds. */
export function releasedSettings({
  max_tokens,
  concurrency,
  free_comments,
  model,
  judge,
  ...rest
}: WritingSettings): object {
  return { model: releasedModel(model), ...(judge && { judge: releasedModel(judge) }), ...rest };
}

/** The variable that holds the key of a command's `--reader-endpoint`. */
export const READER_KEY = "READER_KEY";

export const ReaderSettings = z.strictObject({
  model: ModelSource,
  /** Event logs whose people's comments it is asked the meaning of. */
  comments_from: z.array(Slug).default([]),
  max_tokens: z.int().positive().default(2_000_000),
  concurrency: z.int().min(1).max(256).default(4),
});
export type ReaderSettings = z.infer<typeof ReaderSettings>;

const Models = z.object({
  writing: z.object({ model: ReleasedModel, judge: ReleasedModel.optional() }).optional(),
  reader: z.object({ model: ReleasedModel }).optional(),
});

/** `path` is where it stands in a manifest. */
export type ListedModel = z.infer<typeof ReleasedModel> & {
  role: "model" | "judge" | "reader";
  path: string[];
};

/** The models of a manifest, or of a release's parameters. */
export function modelsIn(settings: object): ListedModel[] {
  const { writing, reader } = Models.parse(settings);
  const all = [
    [writing?.model, "model", ["writing", "model"]],
    [writing?.judge, "judge", ["writing", "judge"]],
    [reader?.model, "reader", ["reader", "model"]],
  ] as const;
  return all.flatMap(([model, role, path]) => (model ? [{ ...model, role, path: [...path] }] : []));
}

export const Condition = z.enum([
  "planned",
  "planned_again",
  "no_state",
  "other_reader",
  "reranked",
  "biased",
]);
export type Condition = z.infer<typeof Condition>;

export const Measure = z.enum([
  "utility",
  "taste_alignment",
  "expectation_alignment",
  "anti_probe_harm",
  "craft",
  "coherence",
  "direction",
]);
export type Measure = z.infer<typeof Measure>;

const Comparison = z.object({
  treated: z.number().nullable(),
  control: z.number().nullable(),
  difference: Estimate,
});
export type Comparison = z.infer<typeof Comparison>;

export const Contrast = z.object({
  level: Level,
  treatment: Condition,
  control: z.enum([...Condition.options, "likeliest", "first"]),
  measures: z.record(Measure, Comparison),
  /** `confirmed` if the intervals of both utility and the judge's direction lie above zero; `unconfirmed` if only the first. */
  gain: z.enum(["confirmed", "unconfirmed", "none"]),
});
export type Contrast = z.infer<typeof Contrast>;

export const EditMethod = z.enum(["no-learning", "one-preference", "cipher-1", "cipher-5", "oracle"]);
export type EditMethod = z.infer<typeof EditMethod>;

/** `cumulative` is a reader's mean cost up to each round, and `saved` the whole cost of no learning less this one's. */
export const EditCurve = z.object({ method: EditMethod, cumulative: z.array(z.number()), saved: Estimate });
export type EditCurve = z.infer<typeof EditCurve>;

const Shown = z.object({ user_id: z.string(), beat: z.string(), text: z.string(), rules: z.array(Rule) });

/** What the servers said that a model is, and how its requests were changed to suit them. */
export const Served = z.object({
  name: z.string(),
  served_by: z.array(z.string()),
  adapted: z.array(z.string()),
});
export type Served = z.infer<typeof Served>;

/** Intervals are 95%, by bootstrap over readers. The seeds stay. */
export const Writing = z.object({
  generated_by: z.string(),
  judged_by: z.string().nullable(),
  models: z.array(Served),
  /** The questions to which the judge said neither yes nor no, and all that it was asked. */
  verdicts: z.object({ missing: Count, asked: Count }),
  reward: z.enum(["esus", "memory"]),
  readers: Count,
  stories: z.array(
    z.object({ story_id: z.string(), novel_id: z.string(), title: z.string(), opening: z.string() }),
  ),
  answers: Count,
  tokens: Count,
  contrasts: z.array(Contrast),
  /** A reader's utility from their own chapters, less that from every other reader's. */
  personal: Estimate.nullable(),
  /** Between two readers' stories, over that between two samples for one reader. */
  divergence: z.object({ words: Estimate, features: Estimate }).nullable(),
  bias: z
    .object({
      /** Nats, between two readers' word frequencies. */
      kl: Comparison,
      /** In 1,000 words: those that a reader's rules raise, and those that they lower. */
      raised: Comparison,
      lowered: Comparison,
      moved: z.array(z.object({ word: z.string(), biased: Count, control: Count })),
      chapters: Count,
      /** Chapters written without the bias, because every biased draft broke the story's facts. */
      gated: Count,
    })
    .nullable(),
  edits: z.array(EditCurve),
  /** A log's curves are empty unless enough people have agreed. */
  real_edits: z.array(z.object({ source_id: z.string(), curves: z.array(EditCurve) })),
  /** For each chapter of the first story, two readers' versions. */
  side_by_side: z.array(z.array(Shown)),
});
export type Writing = z.infer<typeof Writing>;
