// The part of node-llama-cpp that local.ts uses. The user installs it, so its own types are not here to import.
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Failure } from "../../errors.ts";

const LIBRARY = "node-llama-cpp";
/** The release that has been tried. */
export const INSTALL = `npm install --no-save ${LIBRARY}@3.21.1`;

export type Sampled = { token: number; confidence?: number; probabilities?: Map<number, number> };

export type Sequence = {
  nextTokenIndex: number;
  compareContextTokens(tokens: number[]): { firstDifferentIndex: number };
  adaptStateToTokens(tokens: number[], allowShift: boolean): Promise<void>;
  evaluateWithMetadata(
    tokens: number[],
    metadata: { confidence: boolean; probabilities: boolean },
    options: object,
  ): AsyncIterable<Sampled>;
};

export type Context = { contextSize: number; getSequence(): Sequence; dispose(): Promise<void> };

export type Model = {
  trainContextSize: number;
  tokenizer: unknown;
  tokenize(text: string, specialTokens: boolean, options: "trimLeadingSpace"): number[];
  detokenize(tokens: number[]): string;
  createContext(options: object): Promise<Context>;
};

export type Llama = {
  loadModel(options: { modelPath: string }): Promise<Model>;
  createGrammarForJsonSchema(schema: object): Promise<unknown>;
  dispose(): Promise<void>;
};

export type ChatWrapper = {
  generateContextState(options: { chatHistory: object[] }): {
    contextText: { tokenize(tokenizer: unknown): number[] };
  };
};

export type Library = {
  getLlama(options: object): Promise<Llama>;
  resolveChatWrapper(model: Model): ChatWrapper;
  LlamaGrammarEvaluationState: new (options: { model: Model; grammar: unknown }) => unknown;
  TokenBias: new (tokenizer: unknown) => { set(token: number, bias: { logit: number }): unknown };
};

/** It is looked for beside this package, and then from the current folder, which serves a global install. */
export async function loadLibrary(): Promise<Library> {
  for (const from of [import.meta.url, join(process.cwd(), "_")]) {
    let path: string;
    try {
      path = createRequire(from).resolve(LIBRARY);
    } catch {
      continue;
    }
    return import(pathToFileURL(path).href);
  }
  throw new Failure("bad_call", `a model's file is run by ${LIBRARY}, which is not installed`, {
    hint: `Run \`${INSTALL}\` here (730 MB), and then this command again.`,
  });
}
