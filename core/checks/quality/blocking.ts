import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { chapterAt, type LibraryNovel } from "../../../schemas/novels.ts";
import type { Probes, Update } from "../../../schemas/updates.ts";
import { agentState } from "../../labels/gold/agent-state.ts";
import { labelTurns } from "../../labels/gold/labeller.ts";
import type { ReaderRows as AllRows } from "../../labels/rows/rows.ts";
import { splitFor, type World } from "../../readers/rules/simulation.ts";
import { sameJson, strayKey } from "./json.ts";

export const BLOCKING_CHECKS = { 1: "Leaks", 2: "Unknowable gold", 3: "Dangling ids" } as const;

type ReaderRows = Omit<AllRows, "single" | "turns">;

export type Violation = { check: keyof typeof BLOCKING_CHECKS; detail: string };
type Report = (check: Violation["check"], detail: string) => void;

/** Checks 1 to 3, as a function from one reader's rows to all that is wrong with them. */
export function blockingChecks(world: World): (rows: ReaderRows) => Violation[] {
  const novels = new Map(world.novels.map((novel) => [novel.novel_id, novel]));
  return (rows) => {
    const violations: Violation[] = [];
    const report: Report = (check, detail) => violations.push({ check, detail });
    const novel = novels.get(rows.trajectory.novel_id);
    if (!novel) return [{ check: 3, detail: `there is no novel ${rows.trajectory.novel_id}` }];
    if (rows.split !== splitFor(world, novel, () => rows.trajectory.user_id))
      report(1, `it is in ${rows.split}`);
    checkInputs(rows, report);
    checkGold(world, rows, report);
    checkIds(novel, rows, report);
    return violations;
  };
}

/** What a model is shown has only the keys of an observation, and stops at the example's turn. */
function checkInputs({ observation, examples, pairs }: ReaderRows, report: Report): void {
  const stray = strayKey(observation);
  if (stray) report(1, `the observation has the key ${stray}`);
  for (const row of [...examples, ...pairs]) {
    const { history, turn } = row;
    const id = "pair_id" in row ? row.pair_id : row.example_id;
    const isPrefix =
      history.length === turn && history.every((event, at) => sameJson(event, observation.events[at]));
    if (!isPrefix) report(1, `the history of ${id} is not the observation up to turn ${turn}`);
  }
}

function checkGold(world: World, { trajectory, observation, examples }: ReaderRows, report: Report): void {
  const labels = labelTurns(world.calibration, observation.events);
  if (labels.length !== trajectory.events.length) report(2, "the observation has another number of turns");
  trajectory.events.forEach((event, at) => {
    const label = labels[at];
    if (
      event.gold_no_update_reason !== label?.reason ||
      !sameJson(event.gold_agent_state_update, label.updates)
    ) {
      report(2, `the observation does not give the gold of turn ${event.turn}`);
    }
  });
  for (const example of examples) {
    const label = labels[example.turn - 1];
    const same =
      example.no_update_reason === label?.reason &&
      sameJson(example.gold_agent_state_update, label.updates) &&
      sameJson(example.agent_state_before, agentState(label.before));
    if (!same) report(2, `the observation does not give the gold of ${example.example_id}`);
  }
}

function checkIds(
  novel: LibraryNovel,
  { trajectory, observation, examples, pairs }: ReaderRows,
  report: Report,
): void {
  const made: string[] = [];
  for (const event of trajectory.events) {
    checkChapter(novel, event, report);
    for (const update of event.gold_agent_state_update) checkUpdate(update, event.turn, made, report);
    checkProbes(novel, event.future_probes, event.turn, report);
  }
  for (const event of observation.events) checkChapter(novel, event, report);
  for (const example of examples) checkProbes(novel, example.future_probes, example.turn, report);
  for (const { chosen, rejected, turn } of pairs) {
    checkProbes(novel, { positive: [chosen], anti_probe: [rejected], neutral: [] }, turn, report);
  }
  for (const row of [observation, ...examples, ...pairs]) {
    if (row.trajectory_id !== trajectory.trajectory_id || row.novel_id !== novel.novel_id) {
      report(3, `a row points to ${row.trajectory_id} of ${row.novel_id}`);
    }
  }
}

const PARAGRAPH_ID = /^ch(\d+)_p(\d+)$/;

function checkChapter(novel: LibraryNovel, event: ObservedEvent, report: Report): void {
  const chapter = chapterAt(novel, event.chapter_index);
  if (chapter?.chapter_id !== event.chapter_id) {
    report(3, `there is no chapter ${event.chapter_id} at position ${event.chapter_index}`);
    return;
  }
  for (const id of event.paragraph_refs) {
    const match = PARAGRAPH_ID.exec(id);
    const paragraph = Number(match?.[2]);
    if (Number(match?.[1]) !== chapter.index || paragraph < 1 || paragraph > chapter.paragraph_count) {
      report(3, `${event.chapter_id} has no paragraph ${id}`);
    }
  }
}

function checkUpdate({ id, evidence, replaces }: Update, turn: number, made: string[], report: Report): void {
  if (evidence.some((cited) => cited > turn)) report(1, `update ${id} cites a later turn`);
  if (evidence.length === 0 || evidence.some((cited) => cited < 1))
    report(3, `update ${id} cites no real turn`);
  if (replaces.some((other) => !made.includes(other)))
    report(3, `update ${id} replaces one that was never made`);
  made.push(id);
}

/** A probe in another novel could be in another split. */
function checkProbes(novel: LibraryNovel, probes: Probes, turn: number, report: Report): void {
  for (const ids of [probes.positive, probes.anti_probe, probes.neutral]) {
    for (const id of ids) {
      const index = Number(id.slice(id.lastIndexOf("_ch") + "_ch".length));
      if (!id.startsWith(`${novel.novel_id}_ch`)) report(1, `probe ${id} is in another novel`);
      else if (index <= turn || chapterAt(novel, index)?.chapter_id !== id) {
        report(3, `probe ${id} is no unread chapter`);
      }
    }
  }
}
