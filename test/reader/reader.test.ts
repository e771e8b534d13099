import { describe, expect, it } from "vitest";
import { interpret } from "../../core/feedback/interpret.ts";
import { perAxis } from "../../core/feedback/levels.ts";
import { choosingSeat } from "../../core/loop/choosing.ts";
import { total } from "../../core/math/numbers.ts";
import { UTILITY_FORMS } from "../../core/readers/rules/model.ts";
import { bookOrder, newSession, Session } from "../../core/readers/rules/session.ts";
import { simulationOf } from "../../core/readers/rules/simulation.ts";
import {
  chapterWith,
  library,
  novelWith,
  readersOf,
  withParameters,
  worldWith,
} from "../simulation/library.ts";

const world = worldWith({ novels: library(8) });
const sessionOn = (chapters, reader = 0, parameters = {}, options = {}) =>
  newSession(simulationOf(withParameters(world, parameters), options), reader, {
    novels: [novelWith(chapters)],
  });

describe("craft", () => {
  const SOUND = { fluency: 1, variety: 1, cohesion: 1, follows: 1 };
  const readers = Array.from({ length: 60 }, (_, reader) => reader);
  const plain = [chapterWith(1)];
  const utility = (reader, traits, options) =>
    sessionOn(plain, reader, {}, options).utilityOf({ chapter: chapterWith(1, traits) });
  /** The chapter that has as much as can be of all that the reader likes. */
  const tailored = (reader) => {
    const { taste } = sessionOn(plain, reader).traits;
    return perAxis((axis) => 0.5 + 0.5 * Math.sign(taste[axis]));
  };

  it.each(UTILITY_FORMS)("is minded by every %s reader, and no taste buys it back", (form) => {
    for (const reader of readers) {
      const typical = utility(reader, { craft: SOUND }, { utility: form });
      expect(utility(reader, {}, { utility: form })).toBe(typical);
      for (const part of ["fluency", "variety", "cohesion"]) {
        const traits = { features: tailored(reader), craft: { ...SOUND, [part]: 0 } };
        expect(utility(reader, traits, { utility: form })).toBeLessThan(typical - 1);
      }
    }
  });

  it("leaves no gain beyond the range of real chapters", () => {
    const matches = readers.map((reader) => {
      const session = sessionOn(plain, reader);
      const { effects } = session.appraisalOf({ chapter: chapterWith(1, { features: tailored(reader) }) });
      return total(effects) / (0.5 * Math.hypot(...session.traits.taste));
    });
    expect(Math.max(...matches)).toBeCloseTo(2.75, 1);
  });

  it("does not count `follows` where chapters come out of order by design", () => {
    const novels = [
      novelWith([1, 2, 3, 4].map((at) => chapterWith(at, { craft: { ...SOUND, follows: 0 } }))),
    ];
    const simulation = simulationOf(world);
    const [reading, choosing] = [
      newSession(simulation, 0, { novels }),
      new Session(simulation.model, choosingSeat(simulation, 0, novels)),
    ].map((session) => session.appraisalOf(bookOrder(session)).flaws.worst);
    expect([reading, choosing]).toEqual(["disconnected", undefined]);
  });
});

describe("a reader", () => {
  const hook = { kind: "danger", strength: 1, thread: "Brook" };
  const hooked = [
    chapterWith(1, { hook, names: ["Brook"] }),
    ...[2, 3, 4, 5, 6].map((at) => chapterWith(at)),
  ];

  it("enjoys the return of a thread that a hook opened", () => {
    const gain = (chapters) => {
      const session = sessionOn(chapters, 0, { confusion_weight: 0, taste_weight: 0 });
      session.step(bookOrder(session));
      const utilityWith = (names) => session.utilityOf({ chapter: chapterWith(9, { names }) });
      return utilityWith(["Brook"]) - utilityWith(["Cole"]);
    };
    expect(gain(hooked)).toBeGreaterThan(0.3);
    expect(gain(hooked.with(0, chapterWith(1, { names: ["Brook"] })))).toBe(0);
  });

  it("loses trust when the thread never returns", () => {
    const session = sessionOn(hooked);
    const broken = hooked.filter(() => session.step(bookOrder(session)).reaction.felt.appraisal.broken);
    const unhooked = sessionOn(hooked.with(0, chapterWith(1, { names: ["Brook"] })));
    for (const _ of hooked) unhooked.step(bookOrder(unhooked));
    expect(broken).toHaveLength(1);
    expect(session.mind.trust).toBeLessThan(unhooked.mind.trust);
  });

  it("is helped by a recap when lost, and bored by one when not", () => {
    const gain = (continuity_risk) => {
      const session = sessionOn([chapterWith(1, { features: { continuity_risk } })]);
      return (
        session.utilityOf({ ...bookOrder(session), recap: true }) - session.utilityOf(bookOrder(session))
      );
    };
    expect(gain(0.9)).toBeGreaterThan(0);
    expect(gain(0.3)).toBeLessThan(0);
  });

  it("trusts an agent that acts on a complaint", () => {
    const outcomes = [0.1, 0.9].map((pacing_speed) => {
      const session = sessionOn([chapterWith(1, { features: { pacing_speed } })], 0, {
        trust_per_utility: 0,
      });
      session.mind.request = { axis: 0, sign: 1, level: 0 };
      const { explicit } = session.step(bookOrder(session)).observed.observed_feedback;
      return [explicit.prior_feedback_fulfilled, Math.sign(session.mind.trust - 0.6)];
    });
    expect(outcomes).toEqual([
      [false, -1],
      [true, 1],
    ]);
  });

  it("answers a question about a taste that it can voice", () => {
    const session = sessionOn(hooked, 0, { answer_rate: 1, false_statement_rate: 0, implicit_share: 0 });
    const { explicit } = session.step({ ...bookOrder(session), ask: "agency" }).observed.observed_feedback;
    expect(explicit.stated_preferences).toEqual([
      { axis: "agency", direction: session.traits.taste[1] > 0 ? "more" : "less" },
    ]);
  });

  it.each(UTILITY_FORMS)("can be asked its %s utility without being changed", (utility) => {
    const simulation = simulationOf(world, { utility });
    const [asked, unasked] = [newSession(simulation, 5), newSession(simulation, 5)];
    while (!asked.done) {
      const utilities = asked.novel.chapters.map((chapter) => asked.utilityOf({ chapter }));
      const turn = asked.step(bookOrder(asked));
      expect(turn.utility).toBe(utilities[turn.observed.turn - 1]);
      expect(turn.observed).toEqual(unasked.step(bookOrder(unasked)).observed);
    }
  });

  it("weighs a chapter differently under each utility form", () => {
    const sessions = UTILITY_FORMS.map((utility) => newSession(simulationOf(world, { utility }), 5));
    expect(new Set(sessions.map((session) => session.utilityOf(bookOrder(session)))).size).toBe(4);
  });

  it("meets the same luck under any policy", () => {
    const rated = (order) => {
      const session = newSession(simulationOf(world), 3);
      return order(session.novel.chapters).map(
        (chapter) => session.step({ chapter }).reaction.judgement.rating !== null,
      );
    };
    expect(rated((chapters) => chapters.toReversed())).toEqual(rated((chapters) => chapters));
  });
});

describe("readers", () => {
  const shareOf = (items, test) => items.filter(test).length / items.length;
  const feedbackOf = (world) =>
    readersOf(world, 400).flatMap(({ observation }) =>
      observation.events.map((e) => e.observed_feedback.explicit),
    );
  const voiced = ({ tags, comment }) => tags.length > 0 || comment !== null;

  it.each([
    ["panel", 0.6, 0.3, 0.03],
    ["wild", 0.05, 0.02, 0.01],
  ])("rate and speak at the %s rates", (regime, rated, spoken, within) => {
    const feedback = feedbackOf(regime === "panel" ? world : worldWith({ regime, novels: world.novels }));
    expect(Math.abs(shareOf(feedback, ({ rating }) => rating !== null) - rated)).toBeLessThan(within);
    expect(Math.abs(shareOf(feedback, voiced) - spoken)).toBeLessThan(within);
  });

  it("voice an implicit taste only by mistake", () => {
    const onImplicit = readersOf(world, 200).flatMap(({ trajectory }) =>
      trajectory.events.filter((event) => {
        const axis = Object.keys(event.content_features)[
          interpret(event.observed_feedback.explicit).stance?.axis
        ];
        return trajectory.hidden_reader_traits.implicit_axes.includes(axis);
      }),
    );
    expect(onImplicit.length).toBeGreaterThan(0);
    expect(total(onImplicit.map((event) => Number(!event.hidden_causes.includes("wrong_axis"))))).toBe(0);
  });
});
