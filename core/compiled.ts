import * as z from "zod";

const known = new WeakMap<z.ZodType, z.ZodType>();

/** The same schema as generated code, for a table's many rows. zod still words the faults. */
export function compiled<T>(schema: z.ZodType<T>): z.ZodType<T> {
  if (!known.has(schema)) known.set(schema, z.compile(schema));
  return known.get(schema) as z.ZodType<T>;
}
