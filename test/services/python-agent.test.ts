import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { LENGTHS, passageFault } from "../../core/text/passages.ts";
import { STANCES } from "../../schemas/feedback.ts";
import { AXES } from "../../schemas/novels.ts";
import { program } from "../support/aws/programs.ts";
import { readTable, sampleStore, sharedBuild } from "../support/builds.ts";
import { cliJson, startCli } from "../support/cli.ts";
import { completion, sendJson, startModel } from "../support/model-server.ts";
import { tempFolder } from "../support/temp.ts";

it("evaluates the Python example on a release without a leaderboard", async () => {
  const { release } = await sampleStore();
  const args = ["evaluate", release, "--agent", resolve("examples/agent.py"), "--readers", "20"];
  const { readers, metrics, baselines, ndstg } = await cliJson(args, { cwd: tempFolder() });
  expect(readers).toBe(20);
  expect(metrics.recap_rate.value).toBeGreaterThan(0);
  expect(ndstg).toBeLessThan(baselines.find(({ name }) => name === "oracle").ndstg);
});

describe("examples/writer.py", async () => {
  const { release } = (await sharedBuild("sample", [])).built;
  const agent = resolve("examples/writer.py");
  const lines = readTable(release, "chapters").flatMap(({ paragraphs }) =>
    paragraphs.map(({ text }) => text),
  );
  const envOf = ({ origin }) => ({
    WRITER_ENDPOINT: `${origin}/v1`,
    WRITER_MODEL: "mock",
    WRITER_KEY: "key",
  });

  /** Every other answer is too short, and the next too long. */
  function modelOf(isChinese, from) {
    const text = lines.filter((line) => /\p{sc=Han}/u.test(line) === isChinese).join("\n");
    return startModel((body, response, n) => {
      sendJson(response, completion(body, text.slice(from(n), from(n) + (n % 2 ? 4_000 : 60))));
      return true;
    });
  }

  /** One turn in Chinese, for which the sample has no novel that is long enough. */
  function chineseTurn(env) {
    const start = { type: "start", title: "灯", opening: "天黑了。", language: "zh", length: LENGTHS.zh };
    const { child, done } = startCli([], { node: program("python"), main: agent, env });
    child.stdin.on("error", () => undefined).end(`${JSON.stringify(start)}\n{"type":"write","turn":1}\n`);
    return done;
  }

  it("fits a model's text to the length, and tells the model what the reader wants", async () => {
    const [cwd, server] = [tempFolder(), await modelOf(false, (n) => 50_000 + 5_000 * n)];
    const flags = ["--task", "write", "--agent", agent, "--readers", "6", "--log", "log.jsonl"];
    await cliJson(["evaluate", release, ...flags], { cwd, env: envOf(server) });
    const turns = readFileSync(join(cwd, "log.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
    expect(server.requests[0]).toMatchObject({
      url: "/v1/chat/completions",
      headers: { authorization: "Bearer key" },
    });
    expect(server.bodies).toHaveLength(2 * turns.length);

    let votes = [];
    for (const [at, { turn, answer, event }] of turns.entries()) {
      if (turn === 1) votes = AXES.map(() => 0);
      const due = AXES.flatMap((axis, n) =>
        votes[n] ? { axis, direction: votes[n] > 0 ? "more" : "less" } : [],
      );
      expect(answer.rules).toEqual(due);
      const told = /(?:words|characters) of \w+\.\n(.*)Give only/s.exec(
        server.bodies[2 * at].messages[0].content.split("Go on with").at(-1),
      )[1];
      expect(told.split("\n")).toHaveLength(due.length + 1);
      const { tags, stated_preferences } = event.observed_feedback.explicit;
      for (const { tag, axis, sign } of STANCES) if (tags.includes(tag)) votes[axis] += sign;
      for (const { axis, direction } of stated_preferences)
        votes[AXES.indexOf(axis)] += direction === "more" ? 1 : -1;
    }
    expect(turns.filter(({ answer }) => answer.rules.length > 0).length).toBeGreaterThan(2);
  });

  it("writes Chinese", async () => {
    const { stdout } = await chineseTurn(envOf(await modelOf(true, (n) => 60 * n)));
    const { text } = JSON.parse(stdout);
    expect(passageFault(text, "zh")).toBeUndefined();
    expect(text).toMatch(/[。！？]$/);
  });

  it("says what to set, and what the server refused", async () => {
    expect((await chineseTurn({ WRITER_ENDPOINT: "" })).stderr).toContain("Give --writer-endpoint");
    const server = await startModel(
      (_, response) => sendJson(response, { error: "no such model" }, 404) ?? true,
    );
    const { status, stderr } = await chineseTurn(envOf(server));
    expect([status, stderr]).toEqual([1, expect.stringMatching(/answered 404: .*no such model/)]);
  });
});
