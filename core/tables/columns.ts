// A table's zod schema as a plain tree of types, which Hugging Face, DuckDB and Croissant each spell their own way.
import * as z from "zod";

export type Scalar = "string" | "integer" | "number" | "boolean";
export type ColumnType = Scalar | { list: ColumnType } | { struct: Column[] };
export type Column = { name: string; description?: string; type: ColumnType };

export function columnsOf(schema: z.ZodObject): Column[] {
  return Object.entries(schema.shape).map(([name, field]) => ({
    name,
    description: field.description,
    type: typeOf(field),
  }));
}

function typeOf(schema: z.core.$ZodType): ColumnType {
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodOptional) return typeOf(schema.unwrap());
  if (schema instanceof z.ZodObject) return { struct: columnsOf(schema) };
  if (schema instanceof z.ZodArray) return { list: typeOf(schema.element) };
  if (schema instanceof z.ZodNumber) return schema.format?.includes("int") ? "integer" : "number";
  if (schema instanceof z.ZodBoolean) return "boolean";
  if (schema instanceof z.ZodString || schema instanceof z.ZodEnum) return "string";
  throw new Error(`A released row cannot hold a zod ${schema._zod.def.type}`);
}
