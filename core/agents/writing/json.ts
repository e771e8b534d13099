import type * as z from "zod";

/** The JSON object in an answer, which may stand in a fence or between remarks. Undefined unless it fits `schema`. */
export function objectIn<T>(text: string, schema: z.ZodType<T>): T | undefined {
  const fenced = /```\w*(.*?)```/s.exec(text)?.[1] ?? text;
  try {
    return schema.parse(JSON.parse(fenced.slice(fenced.indexOf("{"), fenced.lastIndexOf("}") + 1)));
  } catch {
    return undefined;
  }
}
