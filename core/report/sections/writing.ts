import type { Estimate } from "../../../schemas/leaderboard.ts";
import {
  type Comparison,
  type Contrast,
  type EditCurve,
  Measure,
  type Writing,
} from "../../../schemas/writing.ts";
import { qualityOf } from "../../agents/writing/prompts.ts";
import type { Contents } from "../contents.ts";
import {
  type Block,
  heading,
  joined,
  paragraph,
  prose,
  type Section,
  type Span,
  type Text,
  table,
} from "../model.ts";
import { count, counted, decimal, range, withInterval } from "../numbers.ts";
import { type Finding, markOf, verdict } from "../verdict.ts";

const MEASURES: Record<Measure, string> = {
  utility: "True utility",
  taste_alignment: "Alignment with true tastes",
  expectation_alignment: "Threads paid, of those paid or dropped",
  anti_probe_harm: "Worse than the other side, where a taste reverses",
  craft: "Craft",
  coherence: "Coherence (judge)",
  direction: "Direction (judge)",
};

const SIDES: Record<Contrast["control"], string> = {
  planned: "the reader's state",
  planned_again: "another sample",
  no_state: "no state",
  other_reader: "another reader's state",
  reranked: "the best of the drafts",
  biased: "a logit bias",
  likeliest: "the likeliest draft",
  first: "the first draft (the server gave no log-probabilities)",
};

const GAINS: Record<Contrast["gain"], Span> = {
  confirmed: { badge: "A gain, and the judge agrees", tone: "good" },
  unconfirmed: { badge: "A gain by the word lists alone, which does not count", tone: "warning" },
  none: { badge: "No gain shown", tone: "plain" },
};

const COMPARED = ["Measure", ">With", ">Control", ">Difference", ">95% interval"];

export function generatedSentence({ generated_by }: Writing): Span[] {
  return [
    ...prose("All text in `plans`, `written_chapters`, `sft`, `dpo` and `kto` is generated, by "),
    { code: generated_by },
    ". No person has checked it.",
  ];
}

function writingVerdict({ contrasts, personal, divergence }: Writing): Block[] {
  const confirmed = contrasts.filter(({ gain }) => gain === "confirmed").length;
  const findings: Finding[] = [];
  if (personal)
    findings.push([
      markOf(personal),
      `Is a story better for its own reader than for others? The lead in utility is ${withInterval(personal, 2)}.`,
    ]);
  if (divergence) {
    const { words } = divergence;
    findings.push([
      markOf({ interval: words.interval?.map((end) => end - 1) ?? null }),
      `Do two readers' stories differ more than two samples for one reader? In words, ${withInterval(words, 2)} times as much.`,
    ]);
  }
  return verdict(
    `Of ${counted(contrasts.length, "comparison")} of ways to steer the writer, ${confirmed || "none"} showed a gain that a judge confirms.`,
    findings,
  );
}

export function writingSections({ writing }: Contents): Section[] {
  if (!writing) return [];
  const { readers, stories, judged_by, answers, tokens, reward } = writing;
  const blocks: Block[] = [
    ...writingVerdict(writing),
    { kind: "notice", text: generatedSentence(writing) },
    {
      kind: "paragraph",
      text: [
        `${counted(readers, "simulated reader")} met ${counted(stories.length, "story seed")}, at a cost of ${count(tokens)} tokens in ${counted(answers, "recorded answer")}. `,
        `Drafts were ranked by ${reward === "esus" ? "ESUS" : "the agent's memory"}. `,
        ...(judged_by
          ? ["The judge is ", { code: judged_by }, ". "]
          : ["There was no judge, so no gain can count. "]),
        "Intervals resample readers, and need eight of them.",
      ],
    },
    ...modelBlocks(writing),
    ...sideBySide(writing),
    ...writing.contrasts.flatMap(contrastBlocks),
    ...divergenceBlocks(writing),
    ...editBlocks("Learning from simulated readers' edits", writing.edits),
    ...writing.real_edits.flatMap(({ source_id, curves }) =>
      curves.length > 0
        ? editBlocks(`Learning from people's edits in ${source_id}`, curves)
        : [
            {
              kind: "paragraph" as const,
              text: ["Too few people of ", { code: source_id }, " have edits that may be used."],
            },
          ],
    ),
  ];
  return [{ title: "Writing", blocks }];
}

function modelBlocks({ models, verdicts }: Writing): Block[] {
  const listed = (items: string[], none: string): Text =>
    items.length > 0
      ? joined(
          items.map((code) => ({ code })),
          ", ",
        )
      : none;
  const rows = models.map(({ name, served_by, adapted }): Text[] => [
    { code: name },
    listed(served_by, "Not said"),
    listed(adapted, "None"),
  ]);
  const silence = `The judge gave no verdict on ${count(verdicts.missing)} of ${counted(verdicts.asked, "question")}: it said neither yes nor no.`;
  return [
    table(["Model", "Its server says that it is", "Changes to its requests"], rows),
    ...(verdicts.missing > 0 ? [{ kind: "notice" as const, text: silence }] : []),
  ];
}

function sideBySide({ side_by_side: chapters, stories: [story] }: Writing): Block[] {
  if (chapters.length === 0) return [];
  const rows = chapters.flatMap((pair, at): Text[][] => [
    [{ strong: `Chapter ${at + 1}` }, ...pair.map(({ text }) => text)],
    [
      "Rules that differ",
      ...pair.map(({ rules }, side) => {
        const others = pair[1 - side].rules.map(qualityOf);
        const own = rules.map(qualityOf).filter((quality) => !others.includes(quality));
        return own.length > 0
          ? joined(
              own.map((badge) => ({ badge, tone: "plain" as const })),
              " ",
            )
          : "None";
      }),
    ],
    ["Planned", ...pair.map(({ beat }) => beat)],
  ]);
  return [
    heading("One seed, two readers"),
    { kind: "paragraph", text: ["Both go on from ", { strong: story.title }, `: “${story.opening}”`] },
    paragraph(
      "These two readers' rules differ most. A rule is what the model was told, and it may not have obeyed.",
    ),
    table(["Part", ...chapters[0].map(({ user_id }) => `Reader ${user_id}`)], rows),
  ];
}

function estimated({ value, interval }: Estimate, digits = 3): string[] {
  return [decimal(value, digits), range(interval, digits)];
}

function compared(name: string, { treated, control, difference }: Comparison): Text[] {
  return [name, decimal(treated, 3), decimal(control, 3), ...estimated(difference)];
}

function contrastBlocks({ level, treatment, control, measures, gain }: Contrast): Block[] {
  const measured = Measure.options.filter((name) => measures[name].treated !== null);
  return [
    heading(`The ${level} level: ${SIDES[treatment]} against ${SIDES[control]}`),
    { kind: "paragraph", text: GAINS[gain] },
    table(
      COMPARED,
      measured.map((name) => compared(MEASURES[name], measures[name])),
    ),
  ];
}

function divergenceBlocks({ divergence, bias, personal }: Writing): Block[] {
  const blocks: Block[] = [];
  if (personal) {
    blocks.push(
      heading("A story's worth to its own reader"),
      table(
        ["Measure", ">Difference", ">95% interval"],
        [["Utility of one's own chapters, less that of other readers'", ...estimated(personal)]],
      ),
    );
  }
  if (bias) {
    blocks.push(
      heading("What the logit bias moved"),
      table(COMPARED, [
        compared("KL between two readers' words, in nats", bias.kl),
        compared("Raised words in 1,000", bias.raised),
        compared("Lowered words in 1,000", bias.lowered),
      ]),
      {
        kind: "paragraph",
        text: `Most moved: ${bias.moved.map(({ word, biased, control }) => `${word} (${control} to ${biased})`).join(", ")}. The gate refused every biased draft of ${bias.gated} of ${counted(bias.chapters, "chapter")}.`,
      },
    );
  }
  if (divergence) {
    blocks.push(
      heading("How far readers' stories diverge"),
      paragraph(
        "The distance between two readers' stories, over that between two samples for one reader. 1 means no.",
      ),
      table(
        ["By", ">Ratio", ">95% interval"],
        Object.entries(divergence).map(([by, ratio]) => [by, ...estimated(ratio)]),
      ),
    );
  }
  return blocks;
}

function editBlocks(title: string, curves: EditCurve[]): Block[] {
  if (curves.length === 0) return [];
  const points = (name: EditCurve["method"]) =>
    (curves.find(({ method }) => method === name)?.cumulative ?? []).map((y, at) => ({ x: at + 1, y }));
  const byRound = curves[0].cumulative.map((_, at) => [
    count(at + 1),
    ...curves.map(({ cumulative }) => decimal(cumulative[at], 1)),
  ]);
  return [
    heading(title),
    table(
      ["Method", ">Tokens edited", ">Saved", ">95% interval"],
      curves.map(({ method, cumulative, saved }) => [
        { code: method },
        decimal(cumulative.at(-1) ?? null, 1),
        ...estimated(saved, 1),
      ]),
    ),
    {
      kind: "figures",
      figures: [
        {
          title: "Cumulative cost of editing",
          caption: "The tokens that a reader has changed so far. Lower is better.",
          chart: { kind: "edits", axis: "Round", main: points("cipher-5"), other: points("no-learning") },
          table: table([">Round", ...curves.map(({ method }) => `>${method}`)], byRound),
        },
      ],
    },
  ];
}
