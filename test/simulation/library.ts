import { calibrate } from "../../core/calibration/calibrate.ts";
import { perAxis } from "../../core/feedback/levels.ts";
import { simulateReader } from "../../core/labels/rows/rows.ts";
import { Draws, streamOf } from "../../core/math/draws.ts";
import { clamp, hundredths } from "../../core/math/numbers.ts";
import { simulationOf } from "../../core/readers/rules/simulation.ts";
import { chapterId } from "../../schemas/novels.ts";

const CASTS = {
  en: ["Ada", "Brook", "Cole", "Dara", "Eli", "Fenn", "Gale", "Hale"],
  zh: ["林远", "苏晴", "赵虎", "陈默", "白露", "韩江", "叶青", "周安"],
};

/** A chapter that is typical in every way but those given. */
export function chapterWith(index, { features = {}, ...traits } = {}, novelId = "n0") {
  return {
    chapter_id: chapterId(novelId, index),
    novel_id: novelId,
    index,
    length: 2600,
    scene_class: "social",
    content_features: { ...perAxis(() => 0.5), ...features },
    hook: { kind: "none", strength: 0, thread: "" },
    names: ["Ada"],
    paragraph_count: 20,
    key_paragraphs: perAxis((axis) => axis + 1),
    ...traits,
  };
}

export function novelWith(chapters, language = "en") {
  const { novel_id } = chapters[0];
  return {
    novel_id,
    work_id: `work-${novel_id}`,
    title: novel_id,
    author: "",
    language,
    complete: true,
    chapter_count: chapters.length,
    has_text: false,
    license_class: "synthetic",
    source_ref: { source_id: "made-up", file: `${novel_id}.txt`, sha256: "0".repeat(64), locator: "" },
    chapters,
  };
}

/** Random features on the real scale. They owe nothing to core/text, so its changes move no test here. */
export function randomNovel(number, length, language = number % 4 === 3 ? "zh" : "en") {
  const draws = new Draws(streamOf(0, "library"), number);
  const chapters = Array.from({ length }, (_, at) => {
    const first = draws.below(6, at, 0);
    const names = CASTS[language].slice(first, first + draws.below(4, at, 1));
    const hooked = draws.uniform(at, 2) < 0.5;
    const traits = {
      features: perAxis((axis) => hundredths(clamp(0.5 + 0.18 * draws.normal(at, 3, axis), 0, 1))),
      length: 1000 + draws.below(4000, at, 4),
      scene_class: ["conflict", "social", "quiet"][draws.below(3, at, 5)],
      names,
      ...(hooked && { hook: { kind: "danger", strength: 0.7, thread: names[0] ?? "" } }),
    };
    return chapterWith(at + 1, traits, `n${number}`);
  });
  return novelWith(chapters, language);
}

export function library(count = 20, length = 30) {
  return Array.from({ length: count }, (_, number) => randomNovel(number, length));
}

export function worldWith({ ratingPriors = [], tropePriors = [], ...settings } = {}) {
  const world = { seed: 1, regime: "panel", max_turns: 30, novels: library(), ...settings };
  return { ...world, calibration: calibrate({ ...world, ratingPriors, tropePriors }) };
}

export function withParameters(world, values) {
  const parameters = world.calibration.parameters.map((p) => ({ ...p, value: values[p.name] ?? p.value }));
  return { ...world, calibration: { ...world.calibration, parameters } };
}

export function readersOf(world, count, options) {
  const simulation = simulationOf(world, options);
  return Array.from({ length: count }, (_, reader) => simulateReader(simulation, reader));
}
