import { type ColumnType, columnsOf, type Scalar } from "../../tables/columns.ts";
import type { Table } from "../../tables/table.ts";

const SQL_TYPES: Record<Scalar, string> = {
  string: "VARCHAR",
  integer: "BIGINT",
  number: "DOUBLE",
  boolean: "BOOLEAN",
};

export const EXAMPLE_QUERY = `-- The mean rating of each novel, from what an agent may see.
SELECT title, count(rating) AS ratings, round(avg(rating), 2) AS mean_rating
FROM (SELECT novel_id, unnest(events).observed_feedback.explicit.rating AS rating FROM observations)
JOIN novels USING (novel_id)
GROUP BY novel_id, title
ORDER BY ratings DESC;`;

/** A view of a table with every type declared, and its split as a column. */
export function viewOf({ name: table, schema }: Table): string {
  const columns = columnsOf(schema).map(({ name, type }) => `  '${name}': '${sqlType(type)}'`);
  return `CREATE OR REPLACE VIEW ${table} AS
SELECT * EXCLUDE (filename), split_part(parse_filename(filename), '-', 1) AS split
FROM read_json('data/${table}/*.jsonl.gz', format = 'newline_delimited', filename = true, columns = {
${columns.join(",\n")}
});`;
}

function sqlType(type: ColumnType): string {
  if (typeof type === "string") return SQL_TYPES[type];
  if ("list" in type) return `${sqlType(type.list)}[]`;
  return `STRUCT(${type.struct.map((field) => `"${field.name}" ${sqlType(field.type)}`).join(", ")})`;
}
