// A GGUF file, run in this process by node-llama-cpp.
import type { Chat, Completion, Message } from "../../../schemas/answers.ts";
import type { ModelFile } from "../../../schemas/writing.ts";
import { Failure, messageOf } from "../../errors.ts";
import { average, tenThousandths } from "../../math/numbers.ts";
import type { Store } from "../store/store.ts";
import { type Backend, type Completed, Mishap, type Reply } from "./backend.ts";
import { Batch } from "./batch.ts";
import {
  type ChatWrapper,
  type Library,
  type Llama,
  loadLibrary,
  type Model,
  type Sampled,
} from "./llama.ts";
import { weightsOf } from "./weights.ts";

type Options = { slots: number; threads?: number; downloads?: Store };
type Loaded = { library: Library; llama: Llama; model: Model; template: ChatWrapper; batch: Batch };

export class LocalModel implements Backend {
  #loaded: Promise<Loaded> | undefined;

  constructor(
    readonly file: ModelFile,
    readonly options: Options,
  ) {}

  async complete(chat: Chat): Promise<Completed> {
    const loaded = await this.#load();
    const { model, batch } = loaded;
    const prompt = promptOf(loaded, chat.messages);
    const size = prompt.length + chat.max_tokens + 1;
    if (size > model.trainContextSize) {
      const message = `a request needs ${size} tokens, and its context holds ${model.trainContextSize}`;
      throw new Mishap("refused", message, { tokens: 0, hint: "Lower `chapter_tokens`." });
    }
    const sampling = await samplingOf(loaded, chat);
    const metadata = { confidence: Boolean(chat.logprobs), probabilities: Boolean(chat.top_logprobs) };
    const said: Sampled[] = [];
    await batch
      .run({
        prompt,
        size,
        async *steps(sequence) {
          // At least the last token is read again, since the next is sampled from what that gives.
          await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
          const unread = prompt.slice(sequence.nextTokenIndex);
          for await (const sampled of sequence.evaluateWithMetadata(unread, metadata, sampling)) {
            if (said.push(sampled) >= chat.max_tokens) return;
            // The library's grammar lets line breaks follow the JSON without end.
            if (chat.response_format && /}\n+$/.test(textOf(model, said))) return;
            yield;
          }
        },
      })
      .catch((error: unknown) => {
        const hint = "If memory is short, lower `concurrency`.";
        throw new Mishap("refused", `it cannot be run: ${messageOf(error)}`, { tokens: 0, hint });
      });
    const served_by = `sha256:${this.file.sha256}`;
    return { answer: completionOf(model, said, chat), tokens: prompt.length + said.length, served_by };
  }

  async tokenize(text: string): Promise<Reply<number[]>> {
    return { answer: (await this.#load()).model.tokenize(text, false, "trimLeadingSpace"), tokens: 0 };
  }

  async close(): Promise<void> {
    const loaded = await this.#loaded?.catch(() => undefined);
    this.#loaded = undefined;
    await loaded?.llama.dispose();
  }

  #load(): Promise<Loaded> {
    this.#loaded ??= load(this.file, this.options);
    return this.#loaded;
  }
}

async function load(file: ModelFile, { slots, threads, downloads }: Options): Promise<Loaded> {
  const library = await loadLibrary();
  const modelPath = await weightsOf(file, downloads);
  let llama: Llama | undefined;
  try {
    // Without "never", the library may download llama.cpp's source and compile it.
    llama = await library.getLlama({ build: "never", logLevel: "fatal", maxThreads: threads });
    const model = await llama.loadModel({ modelPath });
    const batch = new Batch(slots, (contextSize) =>
      model.createContext({ sequences: slots, contextSize, threads }),
    );
    return { library, llama, model, template: library.resolveChatWrapper(model), batch };
  } catch (error) {
    await llama?.dispose();
    throw new Failure("model_failed", `cannot load ${modelPath} as a GGUF model: ${messageOf(error)}`);
  }
}

/** The library reads a template's own marks as special tokens, and none in a message's text. */
function promptOf({ model, template }: Loaded, messages: Message[]): number[] {
  const past = messages.map(({ role, content }) =>
    role === "assistant" ? { type: "model", response: [content] } : { type: role, text: content },
  );
  const chatHistory = [...past, { type: "model", response: [] }];
  return template.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer);
}

async function samplingOf({ library, llama, model }: Loaded, chat: Chat): Promise<object> {
  const { temperature, top_p = 1, seed, logit_bias, response_format } = chat;
  const tokenBias = logit_bias && new library.TokenBias(model.tokenizer);
  for (const [token, logit] of Object.entries(logit_bias ?? {})) tokenBias?.set(Number(token), { logit });
  const grammar =
    response_format && (await llama.createGrammarForJsonSchema(response_format.json_schema.schema));
  const grammarEvaluationState = grammar && new library.LlamaGrammarEvaluationState({ model, grammar });
  return { temperature, topP: top_p, seed, tokenBias, grammarEvaluationState };
}

function textOf(model: Model, said: Sampled[]): string {
  return model.detokenize(said.map(({ token }) => token));
}

function completionOf(model: Model, said: Sampled[], { max_tokens, top_logprobs }: Chat): Completion {
  const logOf = (chance: number): number => tenThousandths(Math.log(Math.max(chance, Number.MIN_VALUE)));
  const logprobs = said.flatMap(({ confidence }) => (confidence === undefined ? [] : logOf(confidence)));
  const likeliest = [...(said[0]?.probabilities ?? [])].slice(0, top_logprobs);
  return {
    text: textOf(model, said),
    cut: said.length >= max_tokens,
    logprob: logprobs.length > 0 ? tenThousandths(average(logprobs)) : null,
    first: likeliest.map(([token, chance]) => ({ token: model.detokenize([token]), logprob: logOf(chance) })),
  };
}
