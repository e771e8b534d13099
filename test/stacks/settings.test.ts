import { expect, test } from "vitest";
import { readSettings } from "../../stacks/settings.ts";

test("an empty variable leaves the default, and `false` is not taken for true", () => {
  const env = { NOVEL_FEEDBACK_CONCURRENCY: "", NOVEL_FEEDBACK_PUBLIC: "false" };
  expect(readSettings("dev", env)).toEqual({
    name: "novel-feedback-dev",
    concurrency: 100,
    isPublic: false,
    rawLockDays: 365,
  });
});

test.each([
  // To Step Functions, 0 would mean no bound at all.
  ["NOVEL_FEEDBACK_CONCURRENCY", "0"],
  ["NOVEL_FEEDBACK_CONCURRENCY", "many"],
  ["NOVEL_FEEDBACK_PUBLIC", "maybe"],
  ["NOVEL_FEEDBACK_ALARM_EMAIL", "nobody"],
  ["NOVEL_FEEDBACK_SCHEDULE", "0 3 * * *"],
  ["NOVEL_FEEDBACK_SCHEDULE", "cron(0 3 * * * *)"],
  ["NOVEL_FEEDBACK_SCHEDULE", "rate(1 days)"],
  ["NOVEL_FEEDBACK_RAW_LOCK_DAYS", "1.5"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => readSettings("dev", { [name]: value })).toThrow(name);
});

test.each(["rate(1 day)", "rate(12 hours)", "cron(0 3 * * ? *)", "cron(0/30 8-17 ? * MON-FRI *)"])(
  "%s is a schedule",
  (value) => {
    expect(readSettings("dev", { NOVEL_FEEDBACK_SCHEDULE: value }).schedule).toBe(value);
  },
);

test("a stage's name must leave room for a function's", () => {
  expect(`${readSettings("s".repeat(39), {}).name}-calibrate`).toHaveLength(64);
  expect(() => readSettings("s".repeat(40), {})).toThrow("up to 39");
  expect(() => readSettings("feature/x", {})).toThrow("letters, digits");
});
