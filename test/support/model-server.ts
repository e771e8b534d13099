import { json } from "node:stream/consumers";
import { sha256 } from "../../core/digest.ts";
import { ALL, reading } from "./event-logs.ts";
import { startServer } from "./http-server.ts";

const SENTENCES = {
  tense: "Blood ran from the knife, and terror seized the enemy in the deadly fight.",
  calm: "The meadow lay open under a wide and level sky that morning.",
  "warm and": "They laughed with joy, happy and beloved in the beautiful sunshine.",
  "dark and": "Grief and misery left them wretched, weeping in the gloom.",
  "full of spoken": '"Do you think you will come with me, sir?" she asked.',
  "rich in": "The ancient kingdom kept the laws and legends of its dynasty for centuries.",
  fast: "Suddenly he sprang, ran, jumped and seized the door.",
  slow: "For many years the family had always spent every summer of their life there.",
  "about a hero who decides": "He resolved to refuse, and was determined to attempt the plan.",
  "about a hero who waits": "He waited, helpless and resigned, obliged to obey his fate.",
  "about the men": "The men stood about the yard with the boy and his father.",
  "free of": "Nothing about the table or the chair needed any telling.",
  "about new": "Some other people came by along the road.",
  "about the same": "Tobin and Mara were there as they had been before.",
  "pure narration": "No one spoke a word in all that while.",
  "about a woman": "She decided, and she led them, and she herself commanded the ship.",
};

/** The same for the same request. It obeys the rules in a prompt, and as a judge it looks for their sentences. */
export function scripted({ messages, seed, response_format, max_tokens, logit_bias = {} }) {
  const asked = messages.at(-1).content;
  const luck = (n, below) => Number.parseInt(sha256(`${asked}${seed}${n}`).slice(0, 6), 16) % below;
  if (response_format) {
    const { minItems } = response_format.json_schema.schema.properties.beats;
    return JSON.stringify({
      beats: Array.from({ length: minItems }, (_, n) => `Mara opens door ${luck(n, 99)}.`),
    });
  }
  const [kinds, all] = [Object.keys(SENTENCES), Object.values(SENTENCES)];
  if (max_tokens === 1) {
    const kind = kinds.find((kind) => asked.includes(`Is the passage ${kind}`));
    const isCheck = /coherent,|same opinion/.test(asked);
    return isCheck || (kind && asked.includes(SENTENCES[kind].slice(1, 20))) ? "Yes" : "No";
  }
  const wanted = kinds.filter((kind) => asked.includes(`Make it ${kind}`)).map((kind) => SENTENCES[kind]);
  const own = Array.from({ length: 40 }, (_, n) => `w${luck(n, 1000)}`).join(" ");
  const isFearful = logit_bias[tokenOf(" fear")] > 0;
  return [
    `Then Mara saw ${own}.`,
    ...wanted,
    all[luck(-1, all.length)],
    ...(isFearful ? ["Only fear."] : []),
  ].join(" ");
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
    sendJson(response, request.url === "/tokenize" ? { tokens: [tokenOf(body.content)] } : completion(body));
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
