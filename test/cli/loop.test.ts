import { expect, it } from "vitest";
import { sharedBuild } from "../support/builds.ts";
import { startCli } from "../support/cli.ts";

it("answers every line, goes on after a bad one, and ends with its input", async () => {
  const { release } = (await sharedBuild("sample", [])).built;
  const error = (code, message) => ({ errors: [{ code, message: expect.stringMatching(message) }] });
  const exchanges = [
    ["{", error("bad_call", "not JSON")],
    [{ type: "go" }, error("bad_call", "type")],
    [{ type: "reset" }, error("bad_call", "no release is open")],
    [{ type: "open", release, split: "tset" }, error("bad_call", "split")],
    [{ type: "open", release, spilt: "train" }, error("bad_call", "spilt")],
    [{ type: "open", release, readers: 2 }, { readers: 2 }],
    [{ type: "step", answer: {} }, error("bad_call", "no episode")],
    [{ type: "reset", reader: 2 }, error("bad_call", "reader")],
    [{ type: "reset", after: 1 }, error("bad_call", "writing task")],
    [{ type: "reset", reader: 1 }, { offer: { turn: 1 } }],
    [{ type: "step", answer: null }, error("agent_failed", "on turn 1 of reader")],
    [{ type: "step", answer: { chapter_id: "none" } }, error("agent_failed", "on turn 1 of reader")],
  ];
  const { child, done } = startCli(["loop"]);
  child.stdin.end(exchanges.map(([sent]) => (sent === "{" ? sent : JSON.stringify(sent))).join("\r\n"));
  const { status, stdout } = await done;
  expect(stdout.trimEnd().split("\n").map(JSON.parse)).toMatchObject(exchanges.map(([, reply]) => reply));
  expect(status).toBe(0);
});
