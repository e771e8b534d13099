import * as z from "zod";
import type { LanguageModel, Message } from "../../../schemas/answers.ts";

/** The JSON object in an answer, which may stand in a fence or between remarks. Undefined unless it fits `schema`. */
export function objectIn<T>(text: string, schema: z.ZodType<T>): T | undefined {
  const fenced = /```\w*(.*?)```/s.exec(text)?.[1] ?? text;
  try {
    return schema.parse(JSON.parse(fenced.slice(fenced.indexOf("{"), fenced.lastIndexOf("}") + 1)));
  } catch {
    return undefined;
  }
}

/** The likeliest answer of that form. */
export async function askForObject<T>(
  model: LanguageModel,
  messages: Message[],
  form: z.ZodType<T>,
  max_tokens: number,
): Promise<T> {
  const { $schema, ...schema } = z.toJSONSchema(form);
  const response_format = { type: "json_schema", json_schema: { name: "answer", schema } } as const;
  const chat = { messages, max_tokens, temperature: 0, seed: 0, response_format };
  return (await model.ask(chat, ({ text }) => objectIn(text, form))).value;
}
