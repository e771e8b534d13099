import type { Remark } from "../../../schemas/feedback.ts";
import type { Wording } from "../../feedback/phrases/wording.ts";
import { Channel, type Draws } from "../../math/draws.ts";
import type { Reaction } from "./read.ts";
import type { Speech } from "./speak.ts";

// How comments are put together. All are assumed shares.
const VERDICT_ALONE = 0.4;
const WITH_VERDICT = 0.35;
const WITH_FOLLOW_UP = 0.4;
const MARKED_SARCASM = 0.6;
const ABOUT_THE_LEAD = 0.7;

/** The choices of one comment, each with a draw of its own. */
class Pen {
  #part = 0;

  constructor(
    readonly draws: Draws,
    readonly turn: number,
  ) {}

  chance(share: number): boolean {
    return this.draws.uniform(this.turn, Channel.wording, this.#part++) < share;
  }

  pick(phrases: string[]): string {
    return phrases[this.draws.below(phrases.length, this.turn, Channel.wording, this.#part++)];
  }

  /** With no name to put in, it keeps to the phrases that need none. */
  sentence(phrases: string[], name = ""): string {
    if (name === "") return this.pick(phrases.filter((phrase) => !phrase.includes("{}")));
    return this.pick(phrases).replace("{}", () => name);
  }
}

export function writeComment(
  wording: Wording,
  draws: Draws,
  turn: number,
  isLastChapter: boolean,
  reaction: Reaction,
): string | null {
  const { speech, felt, judgement } = reaction;
  if (!speech || speech.comment === "none") return null;
  const pen = new Pen(draws, turn);
  const { names } = felt.stimulus.chapter;
  const name = names[names.length < 2 || pen.chance(ABOUT_THE_LEAD) ? 0 : 1];
  const mood = judgement.stars <= 2 ? 0 : judgement.stars === 3 ? 1 : 2;

  if (speech.comment === "chatter") {
    if (pen.chance(VERDICT_ALONE)) return pen.pick(wording.verdicts[mood]) + pen.pick(wording.endings.plain);
    const chatter = turn === 1 ? wording.firstChapter : isLastChapter ? wording.lastChapter : wording.chatter;
    const sentences = [pen.sentence(chatter, name)];
    if (pen.chance(WITH_VERDICT)) sentences.push(pen.pick(wording.verdicts[mood]));
    return sentences.join(pen.pick(wording.between)) + pen.pick(wording.endings.plain);
  }

  const tone = toneOf(speech);
  const points = pointsOf(wording, pen, speech, reaction, name);
  const sentences = [points.join(pen.pick(tone === "plain" ? wording.contrast : wording.between))];
  const { fulfilled } = felt.appraisal;
  if (speech.sarcastic) {
    if (pen.chance(MARKED_SARCASM)) sentences.unshift(pen.pick(wording.sarcasm));
  } else if (fulfilled === (tone === "glad") && pen.chance(WITH_FOLLOW_UP)) {
    sentences.unshift(pen.pick(fulfilled ? wording.fulfilled : wording.unfulfilled));
  } else if (mood !== (tone === "glad" ? 0 : 2) && pen.chance(WITH_VERDICT)) {
    sentences.unshift(pen.pick(wording.verdicts[mood]));
  }
  return sentences.join(pen.pick(wording.between)) + pen.pick(wording.endings[tone]);
}

function toneOf({ stance, remark }: Speech): "glad" | "sour" | "plain" {
  const pleased = remark === "want_next" || remark === "good_payoff";
  if (!stance) return pleased ? "glad" : "sour";
  if (remark && pleased !== stance.liked) return "plain";
  return stance.liked ? "glad" : "sour";
}

function pointsOf(wording: Wording, pen: Pen, speech: Speech, { felt }: Reaction, name: string): string[] {
  const { paid, broken } = felt.appraisal;
  const sentences = speech.stance ? [pen.sentence(wording.stances[speech.stance.tag], name)] : [];
  if (speech.remark) {
    const subjects: Partial<Record<Remark, string>> = {
      want_next: felt.opened?.name,
      good_payoff: paid?.name,
      thread_dropped: broken?.name,
      confusing: felt.stimulus.chapter.names.at(-1),
    };
    sentences.push(pen.sentence(wording.remarks[speech.remark], subjects[speech.remark]));
  }
  return sentences;
}
