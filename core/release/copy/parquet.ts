// Parquet with typed nested columns. The types are those that the Hugging Face card declares.
import { fileWriter, ParquetWriter } from "hyparquet-writer";
import { type Column, type ColumnType, columnsOf, type Scalar } from "../../tables/columns.ts";
import type { Table } from "../../tables/table.ts";

type SchemaElement = ConstructorParameters<typeof ParquetWriter>[0]["schema"][number];
type Row = Record<string, unknown>;

/** Characters of JSON that make a row group, which is all that is held in memory. */
const GROUP_CHARACTERS = 16_000_000;

const SCALARS: Record<Scalar, Partial<SchemaElement>> = {
  string: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  integer: { type: "INT64" },
  number: { type: "DOUBLE" },
  boolean: { type: "BOOLEAN" },
};

/** `size` is the length of the row as JSON. */
export async function writeParquet(
  path: string,
  table: Table,
  rows: AsyncIterable<{ row: Row; size: number }>,
  metadata: Record<string, string>,
): Promise<void> {
  const columns = columnsOf(table.schema);
  const writer = new ParquetWriter({
    writer: fileWriter(path),
    schema: [{ name: "schema", num_children: columns.length }, ...columns.flatMap(elementsOf)],
    kvMetadata: Object.entries(metadata).map(([key, value]) => ({ key, value })),
  });
  let [group, characters]: [Row[], number] = [[], 0];
  const flush = async (): Promise<void> => {
    const columnData = columns.map(({ name, type }) => ({
      name,
      data: group.map((row) => stored(row[name], type)),
    }));
    await writer.write({ columnData, rowGroupSize: group.length });
    [group, characters] = [[], 0];
  };
  for await (const { row, size } of rows) {
    group.push(row);
    characters += size;
    if (characters >= GROUP_CHARACTERS) await flush();
  }
  if (group.length > 0) await flush();
  await writer.finish();
}

/** Parquet lists a schema's tree depth first, and spells a list as three levels. */
function elementsOf({ name, type }: Column): SchemaElement[] {
  const common = { name, repetition_type: "OPTIONAL" } as const;
  if (typeof type === "string") return [{ ...common, ...SCALARS[type] }];
  if ("struct" in type)
    return [{ ...common, num_children: type.struct.length }, ...type.struct.flatMap(elementsOf)];
  return [
    { ...common, converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    ...elementsOf({ name: "element", type: type.list }),
  ];
}

/** The writer takes a 64-bit integer only as a bigint. */
function stored(value: unknown, type: ColumnType): unknown {
  // An earlier release lacks the columns that were added since.
  if (value === null || value === undefined) return null;
  if (typeof type === "string") return type === "integer" ? BigInt(value as number) : value;
  if ("list" in type) return (value as unknown[]).map((item) => stored(item, type.list));
  const struct: Row = {};
  for (const field of type.struct) struct[field.name] = stored((value as Row)[field.name], field.type);
  return struct;
}
