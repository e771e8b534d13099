import type { Problem } from "../../../schemas/problem.ts";

/**
 * Thrown to quarantine the record in hand. `reason` is released, so it never quotes the file.
 * It is no `Error`, because a stack trace for each of a million bad rows would cost more than parsing them.
 */
export class BadRecord {
  constructor(readonly reason: string) {}
}

/** Damage after which no later record can be found. Whoever knows where the bytes lie makes it a `Failure`. */
export class BrokenSyntax extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly code: Problem["code"] = "bad_input",
  ) {
    super(message);
  }
}
