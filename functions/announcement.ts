// Messages to the stack's topic of builds.

import { PublishCommand, SNSClient } from "@aws-sdk/client-sns";
import { describeProblem, printable } from "../core/problem-text.ts";
import { deployment } from "../core/runs/stack.ts";
import type { Problem } from "../schemas/problem.ts";

/** `refused` is of a manifest for which no run was started. */
export type Ending = "succeeded" | "failed" | "stopped" | "refused";

const PROBLEMS_SHOWN = 10;

/** SNS takes a subject of under 100 characters, and 256 KiB in all. */
const [MAX_SUBJECT, MAX_LINE, MAX_LINES] = [99, 600, 100];

const sns = new SNSClient();

/** `about` is a data set or a manifest. The attribute `ending` lets a subscription choose what it hears of. */
export async function announce(ending: Ending, about: string, lines: string[]): Promise<void> {
  const { stage, topic } = deployment();
  const subject = `novel-feedback ${stage}: build ${ending}: ${about}`;
  await sns.send(
    new PublishCommand({
      TopicArn: topic,
      Subject: subject.replace(/[^ -~]/g, "?").slice(0, MAX_SUBJECT),
      Message: messageOf(lines),
      MessageAttributes: { ending: { DataType: "String", StringValue: ending } },
    }),
  );
}

/** A cut may leave half of a surrogate pair, which could not be encoded, so that the message would be lost. */
export function messageOf(lines: string[]): string {
  const kept = lines.slice(0, MAX_LINES).map((line) => printable(line).slice(0, MAX_LINE));
  return kept.join("\n").toWellFormed();
}

export function causeLines(problems: Problem[]): string[] {
  const more = problems.length - PROBLEMS_SHOWN;
  return [
    ...problems.slice(0, PROBLEMS_SHOWN).flatMap((problem) => describeProblem(problem)),
    ...(more > 0 ? [`and ${more} more`] : []),
  ];
}
