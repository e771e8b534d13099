// All that `writing` asks for: the stories of each level and of its control, and what they show.
import pLimit from "p-limit";
import type { LanguageModel } from "../../../schemas/answers.ts";
import {
  type Condition,
  type Contrast,
  EditMethod,
  type Level,
  type Writing,
} from "../../../schemas/writing.ts";
import { bestOf } from "../../agents/writing/drafts.ts";
import type { Seed } from "../../agents/writing/manuscript.ts";
import { together } from "../../agents/writing/together.ts";
import { sumOf } from "../../math/numbers.ts";
import { editCurves } from "./cipher.ts";
import { contrastOf, type Side } from "./contrasts.ts";
import { biasEffects, divergenceOf } from "./divergence.ts";
import { roundsOf, type Scene } from "./editors.ts";
import { Verdicts } from "./judge.ts";
import { personalGain } from "./personal.ts";
import { lend, type Story, type Studio, writeStory } from "./story.ts";

/** The longest first, so that a server is kept busy to the end. */
const CONDITIONS: [Condition, Level[]][] = [
  ["reranked", ["candidate"]],
  ["planned", ["trajectory"]],
  ["planned_again", ["trajectory"]],
  ["biased", ["token"]],
  ["no_state", ["trajectory", "token"]],
];

/** Under each condition that was written: by reader, and then by seed. */
type ByCondition = Partial<Record<Condition, Story[][]>>;

export type Experiment = {
  stories: Story[];
  results: Omit<Writing, "answers" | "tokens" | "real_edits" | "models">;
};

export async function experiment(
  studio: Studio,
  judge: LanguageModel | undefined,
  seeds: Seed[],
  scenes: Scene[],
): Promise<Experiment> {
  const { model, audience, settings } = studio;
  const people = Array.from({ length: settings.readers }, (_, number) => audience.person(number));
  const written: ByCondition = {};
  // A story's next request then follows its last at once, while the model still holds their common start.
  const inProgress = pLimit(settings.concurrency);
  let edits: Writing["edits"] = [];
  const jobs = CONDITIONS.filter(([, levels]) => levels.some((level) => settings.levels.includes(level))).map(
    ([condition]) =>
      async () => {
        written[condition] = await together(people, (person) =>
          together(seeds, (seed) => inProgress(() => writeStory(studio, seed, person, condition))),
        );
      },
  );
  if (settings.levels.includes("edits")) {
    const rounds = people.map((person) =>
      roundsOf(scenes, audience.draws(person, "styles"), seeds[0].novel.language),
    );
    jobs.push(async () => {
      edits = await editCurves(model, rounds, EditMethod.options);
    });
  }
  await together(jobs, (job) => job());

  const { planned, planned_again, biased, no_state, reranked } = written;
  written.other_reader =
    planned &&
    (await together(people, (person, at) =>
      together(planned[(at + 1) % planned.length], (story) => lend(studio, story, person)),
    ));
  const stories = [...CONDITIONS.map(([condition]) => condition), "other_reader" as const].flatMap(
    (name) => written[name]?.flat() ?? [],
  );
  await together(stories, ({ seed, chapters }) =>
    together(chapters, async ({ kept, observed }) =>
      studio.perceiver?.word(kept.text, observed.observed_feedback.explicit.comment, seed.novel.language),
    ),
  );
  const verdicts = new Verdicts();
  const counted = judge && verdicts.counting(judge);
  const contrasts = await together(pairings(written), ([names, sides]) => contrastOf(names, sides, counted));
  const results: Experiment["results"] = {
    generated_by: model.name,
    judged_by: judge?.name ?? null,
    reward: audience.predictor ? "esus" : "memory",
    readers: people.length,
    stories: seeds.map(({ story_id, novel: { novel_id, title }, opening }) => ({
      story_id,
      novel_id,
      title,
      opening,
    })),
    verdicts: { missing: verdicts.missing, asked: verdicts.asked },
    contrasts,
    personal: planned ? await personalGain(studio, planned) : null,
    divergence: planned && planned_again ? divergenceOf(planned, planned_again) : null,
    bias: biased && no_state ? biasEffects(biased, no_state) : null,
    edits,
    side_by_side: sideBySide((planned ?? reranked ?? []).map(([first]) => first)),
  };
  return { stories, results };
}

type Pairing = [Pick<Contrast, "level" | "treatment" | "control">, [Side, Side]];

function pairings(written: ByCondition): Pairing[] {
  const pair = (level: Level, treatment: Condition, control: Condition): Pairing[] => {
    const [a, b] = [written[treatment], written[control]];
    return a && b ? [[{ level, treatment, control }, [{ stories: a }, { stories: b }]]] : [];
  };
  const candidate = (stories: Story[][]): Pairing => {
    const drafts = stories.flat().flatMap(({ chapters }) => chapters.flatMap(({ drafts }) => drafts));
    const control = drafts.every(({ logprob }) => logprob !== null) ? "likeliest" : "first";
    const pick: Side["pick"] = ({ drafts }) =>
      bestOf(drafts, ({ logprob }) => (control === "first" ? 0 : (logprob ?? 0)));
    return [{ level: "candidate", treatment: "reranked", control }, [{ stories }, { stories, pick }]];
  };
  return [
    ...pair("trajectory", "planned", "no_state"),
    ...pair("trajectory", "planned", "other_reader"),
    ...(written.reranked ? [candidate(written.reranked)] : []),
    ...pair("token", "biased", "no_state"),
  ];
}

/** The two readers whose first rules differ most. What was written for them plays no part in the pick. */
function sideBySide(stories: Story[]): Writing["side_by_side"] {
  const apart = ([a, b]: Story[]): number =>
    sumOf(a.chapters[0].state.rules, ({ axis, direction }) => {
      const other = b.chapters[0].state.rules.find((rule) => rule.axis === axis);
      return other ? (other.direction === direction ? 0 : 3) : 1;
    });
  const pairs = stories.flatMap((a) => stories.filter((b) => b !== a).map((b) => [a, b]));
  const [widest = []] = pairs.sort(
    (p, q) => apart(q) + apart(q.toReversed()) - apart(p) - apart(p.toReversed()),
  );
  return (widest[0]?.chapters ?? []).map((_, at) =>
    widest.map(({ person, chapters }) => {
      const { plan, kept, state } = chapters[at];
      return { user_id: person.id, beat: plan.value[at], text: kept.text, rules: state.rules };
    }),
  );
}
