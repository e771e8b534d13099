import type { Check } from "../../../schemas/quality.ts";
import { Channel } from "../../math/draws.ts";
import { read } from "../../readers/rules/read.ts";
import { bookOrder, newSession, type Session } from "../../readers/rules/session.ts";
import type { Simulation } from "../../readers/rules/simulation.ts";
import { check } from "./parts.ts";

/** Enough to know a share to within 0.015. A small build runs one trial a reader. */
const MAX_TRIALS = 4000;
const TRIALS_NEEDED = 500;

/** Check 7. Two readers, before either has read anything, weigh the same two chapters. */
export function clonesCheck(simulation: Simulation, readers: number): Check {
  let rows = 0;
  let differing = 0;
  for (let trial = 0; trial < Math.min(readers, MAX_TRIALS); trial++) {
    const one = newSession(simulation, trial);
    const { chapters } = one.novel;
    if (chapters.length < 2) continue;
    const other = newSession(simulation, trial + 1, { novels: [one.novel] });
    const { draws } = one.traits;
    const first = draws.below(chapters.length, 0, Channel.audit);
    const second = (first + 1 + draws.below(chapters.length - 1, 0, Channel.audit, 1)) % chapters.length;
    const prefersFirst = (session: Session): boolean =>
      session.utilityOf({ chapter: chapters[first] }) > session.utilityOf({ chapter: chapters[second] });
    rows++;
    if (prefersFirst(one) !== prefersFirst(other)) differing++;
  }
  const name = "Chapter pairs that two readers order differently";
  return check(7, "Clones", {
    name,
    value: differing / rows,
    min: 0.25,
    max: 0.5,
    rows,
    needs: TRIALS_NEEDED,
  });
}

const MIN_HISTORY = 2;

/**
 * Check 8. A reader meets one chapter after the book's own earlier chapters, and again after as many others.
 * Its features are held fixed too, so only the reader's state can change the rating.
 */
export function dynamicsCheck(simulation: Simulation, readers: number): Check {
  let rows = 0;
  let changed = 0;
  for (let trial = 0; trial < Math.min(readers, MAX_TRIALS); trial++) {
    const [inOrder, reordered] = [newSession(simulation, trial), newSession(simulation, trial)];
    if (inOrder.turns <= MIN_HISTORY) continue;
    const { draws } = inOrder.traits;
    const history = MIN_HISTORY + draws.below(inOrder.turns - MIN_HISTORY, 0, Channel.audit, 2);
    const others = inOrder.novel.chapters.toSpliced(history, 1);
    for (let turn = 1; turn <= history; turn++) {
      inOrder.step(bookOrder(inOrder));
      reordered.step({ chapter: others.splice(draws.below(others.length, turn, Channel.audit), 1)[0] });
    }
    const { judgement, felt } = inOrder.step(bookOrder(inOrder)).reaction;
    rows++;
    if (
      read(simulation.model, reordered.traits, reordered.mind, felt.stimulus).judgement.stars !==
      judgement.stars
    )
      changed++;
  }
  const name = "Ratings that change when only the history does";
  return check(8, "Dynamics are decoration", {
    name,
    value: changed / rows,
    min: 0.15,
    rows,
    needs: TRIALS_NEEDED,
  });
}
