// Records operations instead of doing them.
import type { Ops } from "./ops.ts";

export type Operation = { op: string; inputs: string[]; output: string };
export type Constant = { name: string; values: number[]; columns: number };

/** A value is its name. */
export class Graph {
  readonly operations: Operation[] = [];
  readonly constants: Constant[] = [];
  readonly ops: Ops<string>;

  /** `prefix` keeps its names apart from another graph's. */
  constructor(readonly prefix: string) {
    const names = [
      "add",
      "sub",
      "mul",
      "div",
      "matmul",
      "apply",
      "outer",
      "sum",
      "sqrt",
      "relu",
      "sigmoid",
    ] as const;
    const recorders = Object.fromEntries(names.map((op) => [op, this.recorder(op)]));
    this.ops = {
      ...(recorders as Record<(typeof names)[number], ReturnType<Graph["recorder"]>>),
      constant: (values, columns = values.length) => {
        const name = `${prefix}_constant_${this.constants.length}`;
        this.constants.push({ name, values, columns });
        return name;
      },
    };
  }

  recorder(op: string): (...inputs: (string | number)[]) => string {
    return (...given) => {
      const inputs = given.map((input) => (typeof input === "number" ? this.ops.constant([input]) : input));
      const output = `${this.prefix}_${op}_${this.operations.length}`;
      this.operations.push({ op, inputs, output });
      return output;
    };
  }
}
