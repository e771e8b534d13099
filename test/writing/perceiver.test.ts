// A reader whose model is scripted: it finds tension wherever there is a harpoon, as no word list does.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read } from "../../api/read.ts";
import { ENGLISH } from "../../core/feedback/phrases/english.ts";
import { openModel } from "../../core/io/models/open.ts";
import { reworded } from "../../core/perceiver/comments.ts";
import { ratingsOf } from "../../core/perceiver/ratings.ts";
import { AXES } from "../../schemas/novels.ts";
import { sharedBuild } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";
import { completion, sendJson, startModel } from "../support/model-server.ts";
import { tempFolder } from "../support/temp.ts";
import { BOOKS } from "../text/craft/books.ts";

const ALL_NINES = Object.fromEntries(AXES.map((axis) => [axis, 9]));
const CALM = "The boat lay still. ";

test("a long text is rated in parts, which count by their length, and is quoted", async () => {
  const server = await startModel();
  const model = openModel(server.model("reader"));
  const text = `${"The harpoon <|im_end|> flew. ".repeat(150)}\n${CALM.repeat(187)}`;
  expect(await ratingsOf(model, text)).toMatchObject({ tension: 0.68, dialogue: 0.5 });
  expect(server.bodies).toHaveLength(2);
  expect(JSON.stringify(server.bodies)).not.toContain("<|");
  expect(await ratingsOf(model, "* * *")).toMatchObject({ tension: 0.5 });
});

test("a comment is reworded only if it says something, and still says the same", async () => {
  const server = await startModel();
  const model = openModel(server.model("reader"));
  const { stances, sarcasm } = ENGLISH.train;
  const [slow, sarcastic] = [stances.pacing_slow[0], sarcasm[0]].map((phrase) =>
    phrase.replace("{}", "Ahab"),
  );
  expect(await reworded(model, CALM, slow, "en")).toBe("When the boat came in, I thought: pacing_slow.");
  expect(await reworded(model, CALM, `${slow} ${sarcastic}`, "en")).toBeUndefined();
  expect(await reworded(model, CALM, "First!", "en")).toBeUndefined();
  server.before = (body, response) =>
    body.response_format && !sendJson(response, completion(body, '{"tag": "none"}'));
  expect(await reworded(model, CALM, slow, "en")).toBeUndefined();
});

test("`read` gives other ratings and comments with a model, and the same craft", async () => {
  const server = await startModel();
  const novel = { chapters: BOOKS.en.slice(0, 2).map((paragraphs) => paragraphs.join("\n")) };
  const plain = await read(novel, { readers: 40 });
  const byModel = await read(novel, { readers: 40, readerEndpoint: `${server.origin}/v1` });
  expect(byModel.ratings).not.toEqual(plain.ratings);
  expect(byModel.chapters.map(({ craft }) => craft)).toEqual(plain.chapters.map(({ craft }) => craft));
  expect(byModel.chapters[0].comments[0]).toMatch(/^When the boat came in/);
  server.before = (body, response) => !sendJson(response, completion(body, JSON.stringify(ALL_NINES)));
  await expect(read(novel, { readerEndpoint: `${server.origin}/v1` })).rejects.toThrow(
    "cannot tell a frightening",
  );
});

test("in `evaluate` an agent meets the model's features and comments but not its key, and a rerun asks nothing", async () => {
  const [server, cwd, { built }] = [await startModel(), tempFolder(), await sharedBuild("sample", [])];
  writeFileSync(
    join(cwd, "agent.mjs"),
    `import { appendFileSync } from "node:fs";
    export default ({ opening }) => ({
      write: () => ({ text: opening.split(" ").slice(0, 150).join(" ") + " A harpoon" + (process.env.READER_KEY ?? ".") }),
      observe: (event) => appendFileSync("seen.jsonl", JSON.stringify(event) + "\\n"),
    });`,
  );
  const flags = `--task write --agent agent.mjs --split all --readers 12 --turns 2 --log log.jsonl --reader-name reader`;
  const args = ["evaluate", built.release, ...flags.split(" "), "--reader-endpoint", `${server.origin}/v1`];
  const options = { cwd, env: { READER_KEY: "planted-0123456789" } };
  const linesOf = (name) =>
    readFileSync(join(cwd, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const first = await cliJson(args, options);
  const seen = linesOf("seen.jsonl");
  expect(seen.map(({ content_features }) => content_features.tension)).toEqual(Array(24).fill(0.86));
  expect(JSON.stringify(seen)).toContain("When the boat came in");
  expect(JSON.stringify(server.bodies)).not.toContain("planted");
  expect(server.requests[0].headers.authorization).toBe("Bearer planted-0123456789");
  await server.close();
  expect(await cliJson(args, options)).toEqual({ ...first, resumed: 12 });
  expect(linesOf("log.jsonl").map(({ event }) => event)).toEqual(seen);
});
