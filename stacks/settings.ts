import * as z from "zod";
import { FUNCTIONS, STACK_PREFIX } from "../core/runs/stack.ts";

/** Lambda's limit on a function's name. */
const MAX_NAME_LENGTH = 64;

/** Read when the stack is deployed. SST loads `.env` and `.env.<stage>` into the environment. */
const Variables = z.object({
  // Each running batch is one Lambda, and a Distributed Map allows 10,000.
  NOVEL_FEEDBACK_CONCURRENCY: z.coerce.number().int().min(1).max(10_000).default(100),
  NOVEL_FEEDBACK_PUBLIC: z.stringbool().default(false),
  NOVEL_FEEDBACK_ALARM_EMAIL: z.email().optional(),
  NOVEL_FEEDBACK_ANNOUNCE_EMAIL: z.email().optional(),
  NOVEL_FEEDBACK_SCHEDULE: z
    .string()
    .regex(
      /^(rate\((1 (minute|hour|day)|(?!1 )[1-9]\d* (minutes|hours|days))\)|cron\(\S+ \S+ (\? \S+ [^\s?]+|[^\s?]+ \S+ \?) \S+\))$/,
      "must be like rate(1 day), rate(6 hours) or cron(0 3 * * ? *), which has six fields and one ?",
    )
    .optional(),
  NOVEL_FEEDBACK_RAW_LOCK_DAYS: z.coerce.number().int().min(1).max(36_500).default(365),
});

export type Settings = {
  /** The state machine's name, with which other names begin. */
  name: string;
  concurrency: number;
  isPublic: boolean;
  alarmEmail?: string;
  announceEmail?: string;
  schedule?: string;
  rawLockDays: number;
};

export function readSettings(stage: string, env: NodeJS.ProcessEnv): Settings {
  const set = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== ""));
  const { data, error } = Variables.safeParse(set);
  if (error) throw new Error(`A setting is wrong (see docs/aws.md):\n${z.prettifyError(error)}`);
  const room = MAX_NAME_LENGTH - Math.max(...FUNCTIONS.map(({ name }) => `${STACK_PREFIX}-${name}`.length));
  if (!/^[a-z\d-]+$/i.test(stage) || stage.length > room) {
    throw new Error(`A stage's name may have up to ${room} letters, digits and "-".`);
  }
  return {
    name: STACK_PREFIX + stage,
    concurrency: data.NOVEL_FEEDBACK_CONCURRENCY,
    isPublic: data.NOVEL_FEEDBACK_PUBLIC,
    alarmEmail: data.NOVEL_FEEDBACK_ALARM_EMAIL,
    announceEmail: data.NOVEL_FEEDBACK_ANNOUNCE_EMAIL,
    schedule: data.NOVEL_FEEDBACK_SCHEDULE,
    rawLockDays: data.NOVEL_FEEDBACK_RAW_LOCK_DAYS,
  };
}
