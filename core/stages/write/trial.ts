// One small request of each kind before the bulk, so that nobody pays for chapters and then fails at the judge.
import type { LanguageModel } from "../../../schemas/answers.ts";
import type { Language } from "../../../schemas/common.ts";
import type { ModelSource, WritingSettings } from "../../../schemas/writing.ts";
import { logitBias } from "../../agents/writing/bias.ts";
import { askForDraft, chapterPrompt } from "../../agents/writing/drafts.ts";
import { Manuscript, type Seed } from "../../agents/writing/manuscript.ts";
import { askForBeats, NO_STATE } from "../../agents/writing/plan.ts";
import { sampled } from "../../agents/writing/prompts.ts";
import { beatLength } from "../../agents/writing/sizes.ts";
import { Failure } from "../../errors.ts";
import type { Caller } from "../../io/models/caller.ts";
import { WITHOUT_BIAS } from "../../io/models/endpoint.ts";
import { unrecorded } from "../../io/models/open.ts";
import { coherenceOf } from "../../loop/writing/judge.ts";
import { ratingsOf } from "../../perceiver/ratings.ts";

const TOKENS = 32;
const CONTEXT_WORDS = 20;

/** Nothing of it is recorded: a key that worked for the last build may have expired. */
export async function tryEachKind(
  caller: Caller,
  settings: WritingSettings,
  seed: Seed,
  reader?: ModelSource,
): Promise<void> {
  const { levels, judge } = settings;
  if (levels.every((level) => level === "edits")) return;
  const [model, manuscript] = [unrecorded(settings.model, caller), new Manuscript(seed, CONTEXT_WORDS)];
  await askForBeats(model, manuscript, NO_STATE, { count: 1, length: beatLength(TOKENS), seedName: "trial" });
  const { text } = await askForDraft(model, manuscript, {
    ...sampled(chapterPrompt(manuscript, "", [], []), TOKENS, "trial"),
    ...(levels.includes("candidate") && { logprobs: true }),
    ...(levels.includes("token") && { logit_bias: await someBias(model, manuscript.language) }),
  });
  if (reader?.endpoint ?? reader?.file) await ratingsOf(unrecorded(reader, caller), text);
  if (judge?.endpoint ?? judge?.file)
    await coherenceOf(unrecorded(judge, caller), { before: manuscript.lately, text });
}

async function someBias(model: LanguageModel, language: Language): Promise<Record<string, number>> {
  const bias = await logitBias(model, [{ axis: "tension", direction: "more" }], language);
  if (bias) return bias;
  const message = `${model.name} has a token for none of the words that a bias would move`;
  throw new Failure("model_failed", message, { hint: WITHOUT_BIAS });
}
