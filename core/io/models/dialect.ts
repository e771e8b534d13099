// Which of OpenAI's parameters a server takes. It is learned from the server's refusals, since they differ by model.
import type { Chat } from "../../../schemas/answers.ts";
import type { ModelSource } from "../../../schemas/writing.ts";

export type Body = Record<string, unknown>;

/** A change that a refusal calls for, if it `names` a parameter that was sent. */
type Change = { name: string; names: RegExp; applies(body: Body): boolean; apply(body: Body): Body };

function without(parameter: string, names = new RegExp(`\\b${parameter}\\b`, "i")): Change {
  return {
    name: `no ${parameter}`,
    names,
    applies: (body) => parameter in body,
    apply: ({ [parameter]: _, ...rest }) =>
      parameter === "logprobs" ? { ...rest, top_logprobs: undefined } : rest,
  };
}

const FORMAT = /response.?format|json.?(schema|object|output|mode)|structured output/i;

/** The first that fits is made, so of `top_p` and `temperature` together it is `top_p` that goes. */
const CHANGES: Change[] = [
  {
    name: "max_completion_tokens",
    names: /max_completion_tokens/,
    applies: (body) => "max_tokens" in body,
    apply: ({ max_tokens, ...rest }) => ({ ...rest, max_completion_tokens: max_tokens }),
  },
  without("top_p", /\btop_?p\b/i),
  without("temperature"),
  without("seed"),
  without("logprobs", /log_?probs/i),
  {
    name: "json_object",
    names: FORMAT,
    applies: ({ response_format }) => (response_format as Chat["response_format"])?.type === "json_schema",
    apply: (body) => ({ ...body, response_format: { type: "json_object" } }),
  },
  without("response_format", FORMAT),
];

export class Dialect {
  readonly #changes: Set<Change>;

  constructor(readonly source: Pick<ModelSource, "omit" | "parameters">) {
    this.#changes = new Set(CHANGES.filter(({ name }) => source.omit?.some((one) => name === `no ${one}`)));
  }

  /** What is sent for `chat`, and the changes that went into it. The manifest's `parameters` have the last word. */
  bodyOf(chat: Chat): { body: Body; adapted: string[] } {
    let body: Body = chat;
    const adapted: string[] = [];
    for (const change of CHANGES) {
      if (!this.#changes.has(change) || !change.applies(body)) continue;
      body = change.apply(body);
      adapted.push(change.name);
    }
    return { body: { ...body, ...this.source.parameters }, adapted };
  }

  /** True if the request that was refused would now be sent otherwise. */
  learn(chat: Chat, sent: Body, complaint: string): boolean {
    const change = CHANGES.find(({ names, applies }) => names.test(complaint) && applies(sent));
    if (change) this.#changes.add(change);
    return JSON.stringify(this.bodyOf(chat).body) !== JSON.stringify(sent);
  }
}
