import { json } from "node:stream/consumers";
import { sha256 } from "../../core/digest.ts";
import { interpret } from "../../core/feedback/interpret.ts";
import { AXES } from "../../schemas/novels.ts";
import { ALL, reading } from "./event-logs.ts";
import { startServer } from "./http-server.ts";

/** Readers mind repetition, so each # is some thing or other, and no long run of words comes twice. */
const SENTENCES = {
  tense: "Blood ran from #, terror seized # and the deadly enemy killed #.",
  calm: "The meadow lay by # under a wide sky with #.",
  "warm and": "They laughed at #, happy with joy and # in beautiful sunshine by #.",
  "dark and": "Grief and misery left # wretched, weeping over # in gloom by #.",
  "full of spoken": '"Will you bring #, sir? Is # yours, and #?"',
  "rich in": "The ancient kingdom kept #, the laws of # and the legends of #.",
  fast: "Suddenly he sprang at #, ran, jumped # and seized #.",
  slow: "For many years # had always spent summers with # and their family with #.",
  "about a hero who decides": "He resolved on #, determined to refuse # and attempt #.",
  "about a hero who waits": "He waited by #, helpless and resigned to #, obliged to obey #.",
  "about the men": "The men stood by # with his father and #.",
  "free of": "Nothing about # needed any telling but #.",
  "about new": "Some other people passed # along the road to #.",
  "about the same": "Tobin and Mara had # as before, and #.",
  "pure narration": "No one spoke of # in all that time by #.",
  "about a woman": "She decided on #, she led # and she herself commanded #.",
};

export const CHINESE = [
  "他走到门前，看见一个人站在那里。",
  "她笑着说：“你来了，快请坐。”",
  "忽然刀光一闪，众人大惊，四散奔逃。",
  "天色渐晚，院子里十分安静。",
  "这座城是当年的王朝留下来的。",
];

const PLACES = ["beside", "under", "near", "behind", "on", "by"];
const LOOKS = "red blue green brown white yellow wooden small large round square narrow tall flat".split(" ");
const THINGS =
  `basket bottle box candle carpet clock coat cup curtain desk dish fence gate hat jug kettle ladder lamp
  mirror pillow plate rope shelf spoon stool towel trunk wagon wheel barrel blanket bucket`.split(/\s+/);

/** The same for the same request. It obeys the rules in a prompt, and as a judge it looks for their sentences. */
export function scripted({ messages, seed, response_format, max_tokens, logit_bias = {} }) {
  const asked = messages.at(-1).content;
  const luck = (n, below) => Number.parseInt(sha256(`${asked}${seed}${n}`).slice(0, 6), 16) % below;
  const asReader = perceived(messages[0].content, asked);
  if (asReader) return asReader;
  const isChinese = /\p{Script=Han}/u.test(messages[0].content);
  if (response_format) {
    const { minItems } = response_format.json_schema.schema.properties.beats;
    const beat = (n) => (isChinese ? `她打开第${luck(n, 99)}扇门。` : `Mara opens door ${luck(n, 99)}.`);
    return JSON.stringify({ beats: Array.from({ length: minItems }, (_, n) => beat(n)) });
  }
  if (isChinese) return [0, 1, 2].map((n) => CHINESE[luck(n, CHINESE.length)]).join("");
  const [kinds, all] = [Object.keys(SENTENCES), Object.values(SENTENCES)];
  if (max_tokens === 1) {
    const kind = kinds.find((kind) => asked.includes(`Is the passage ${kind}`));
    const isCheck = /coherent,/.test(asked);
    return isCheck || (kind && asked.includes(SENTENCES[kind].slice(1, SENTENCES[kind].indexOf("#"))))
      ? "Yes"
      : "No";
  }
  const wanted = kinds.filter((kind) => asked.includes(`Make it ${kind}`)).map((kind) => SENTENCES[kind]);
  let draws = 0;
  const pick = (words) => words[luck(`word ${draws++}`, words.length)];
  const isFearful = logit_bias[tokenOf(" fear")] > 0;
  return [
    `Then Mara saw # ${pick(PLACES)} #, and # was ${pick(PLACES)} #.`,
    ...wanted,
    all[luck(-1, all.length)],
    ...(isFearful ? ["Only fear."] : []),
  ]
    .join(" ")
    .replaceAll(
      "#",
      () => `${pick(["the", "a", "that", "this", "one", "another"])} ${pick(LOOKS)} ${pick(THINGS)}`,
    );
}

/** As a reader's model. Its comments name their tag, which it then reads back. */
function perceived(system, asked) {
  if (system.startsWith("You rate")) {
    const middling = Object.fromEntries(AXES.map((axis) => [axis, 5]));
    return JSON.stringify({ ...middling, tension: /harpoon|assassin|刀/.test(asked) ? 9 : 5 });
  }
  if (system.startsWith("You say which tag")) {
    const [, named] = /[:：] ?([a-z_]+)[.。]"$/.exec(asked) ?? [];
    const guessed = /too slow/i.test(asked)
      ? "pacing_slow"
      : /conversations/.test(asked)
        ? "dialogue_lively"
        : "none";
    return JSON.stringify({ tag: named ?? guessed });
  }
  if (!system.startsWith("You are a reader")) return undefined;
  const { stance, remark } = interpret({ tags: [], comment: /^Your opinion: "(.*)"$/m.exec(asked)[1] });
  const tag = stance?.tag ?? remark ?? "none";
  return system.includes("Chinese")
    ? `那条船开进港口的时候，我心里想的就是：${tag}。`
    : `When the boat came in, I thought: ${tag}.`;
}

const tokenOf = (text) => Number.parseInt(sha256(text).slice(0, 5), 16);

export function completion(body, content = scripted(body), more = {}) {
  const logprobs = body.logprobs
    ? { content: [{ token: content, logprob: -(content.length % 7) / 10 }] }
    : null;
  return {
    choices: [{ finish_reason: "stop", message: { role: "assistant", content }, logprobs, ...more }],
    usage: { prompt_tokens: 50, completion_tokens: Math.min(body.max_tokens, 20) },
  };
}

export function sendJson(response, value, status = 200, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
}

/** An OpenAI-compatible server. `server.before(body, response, n)` may answer first, and then gives true. */
export async function startModel(before) {
  const server = await startServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    const n = server.bodies.push(body) - 1;
    if (await server.before?.(body, response, n)) return;
    sendJson(
      response,
      request.url === "/tokenize" ? { tokens: body.content.match(/^1|.+/g).map(tokenOf) } : completion(body),
    );
  });
  const model = (name, more) => ({
    endpoint: `${server.origin}/v1`,
    name,
    license: { spdx: "Apache-2.0", publish: "text" },
    ...more,
  });
  return Object.assign(server, { bodies: [], before, model });
}

/** A person who rewrites one sentence of a.txt in each of three chapters. */
export function editing(user_id, words, consent = ALL) {
  const content = `The old law of the harbour guild is ${words}.`;
  return reading(user_id, "", consent)
    .filter(({ event_type }) => event_type === "open")
    .map((event) => ({ ...event, event_type: "edit", content }));
}
