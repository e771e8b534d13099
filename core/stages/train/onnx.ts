// The network as an ONNX graph that scans one reading. It is recorded from the same code that trains and predicts.
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  AttributeProto_AttributeType as Attribute,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";
import { Graph, type Operation } from "../../readers/learned/graph.ts";
import { LAYOUT, MOODS, TASTES, unpack, type Weights } from "../../readers/learned/layout.ts";
import { advance, begin, emit, view } from "../../readers/learned/net.ts";
import { FEATURES } from "./saved-model.ts";

type Node = MessageInitShape<typeof NodeProtoSchema>;
type Initializer = MessageInitShape<typeof TensorProtoSchema>;

const [IR_VERSION, OPSET] = [8n, 17n];

// Each by its width. The graph's own inputs and outputs have a row for each turn.
const INPUTS = { chapter: FEATURES.chapter.length, feedback: FEATURES.feedback.length };
const OUTPUTS = { rating: 5, chances: FEATURES.chances.length, log_dwell_mean: 1, log_dwell_sd: 1 };
const STATE = { mean: TASTES, covariance: TASTES * TASTES, mood: MOODS };

const INTEGERS = { axis_1: [1], as_square: [TASTES, TASTES], as_column: [-1, 1], as_row: [1, -1] };

function node(opType: string, input: string[], output: string): Node {
  return { opType, input, output: [output] };
}

function nodesOf({ op, inputs: [a, b], output }: Operation): Node[] {
  const [first, second] = [`${output}_a`, `${output}_b`];
  if (op === "sum") return [node("ReduceSum", [a, "axis_1"], output)];
  if (op === "apply") return [node("Reshape", [b, "as_square"], first), node("MatMul", [a, first], output)];
  if (op === "outer") {
    const product = [node("Reshape", [a, "as_column"], first), node("Mul", [first, b], second)];
    return [...product, node("Reshape", [second, "as_row"], output)];
  }
  const opType = op === "matmul" ? "MatMul" : op[0].toUpperCase() + op.slice(1);
  return [node(opType, b === undefined ? [a] : [a, b], output)];
}

function floats(name: string, values: ArrayLike<number>, columns: number): Initializer {
  const dims = [values.length / columns, columns].map(BigInt);
  return { name, dims, dataType: DataType.FLOAT, rawData: new Uint8Array(Float32Array.from(values).buffer) };
}

function described(
  name: string,
  rows: 1 | "turns",
  width: number,
): MessageInitShape<typeof ValueInfoProtoSchema> {
  const fixed = (size: number) => ({ value: { case: "dimValue" as const, value: BigInt(size) } });
  const dim = [rows === 1 ? fixed(1) : { value: { case: "dimParam" as const, value: rows } }, fixed(width)];
  return {
    name,
    type: { value: { case: "tensorType", value: { elemType: DataType.FLOAT, shape: { dim } } } },
  };
}

/** One turn: the state and the inputs, to the next state and the outputs. */
function turnGraph(graph: Graph, w: Weights<string>) {
  const { ops: o } = graph;
  const state = { mean: "turn_mean", covariance: "turn_covariance", mood: "turn_mood" };
  const seen = view(o, w, state, "turn_chapter");
  const { rating, logits, dwellMean, dwellSd } = emit(o, w, state, seen);
  const { mean, covariance, mood } = advance(o, w, state, seen, "turn_feedback");
  const results = [mean, covariance, mood, rating, o.sigmoid(logits), dwellMean, dwellSd];
  const widths = Object.values({ ...STATE, ...OUTPUTS });
  return {
    name: "turn",
    node: graph.operations.flatMap(nodesOf),
    input: Object.entries({ ...STATE, ...INPUTS }).map(([name, width]) =>
      described(`turn_${name}`, 1, width),
    ),
    output: results.map((name, at) => described(name, 1, widths[at])),
  };
}

export function toOnnx(packed: Float32Array): Uint8Array {
  const w = unpack(LAYOUT, packed, (_, __, name) => name);
  const [first, turn] = [new Graph("first"), new Graph("step")];
  const { mean, covariance, mood } = begin(first.ops, w);
  const [inputs, outputs] = [Object.keys(INPUTS), Object.keys(OUTPUTS)];
  const scan: Node = {
    opType: "Scan",
    input: [mean, covariance, mood, ...inputs.map((name) => `${name}_rows`)],
    output: [...Object.keys(STATE).map((name) => `last_${name}`), ...outputs.map((name) => `${name}_rows`)],
    attribute: [
      { name: "body", type: Attribute.GRAPH, g: turnGraph(turn, w) },
      { name: "num_scan_inputs", type: Attribute.INT, i: BigInt(inputs.length) },
    ],
  };
  const used = new Set([
    mean,
    mood,
    ...[...first.operations, ...turn.operations].flatMap(({ inputs }) => inputs),
  ]);
  const weights = Object.values(
    unpack(LAYOUT, packed, (values, { columns }, name) => floats(name, values, columns)),
  );
  const graph = {
    name: "esus",
    node: [
      ...first.operations.flatMap(nodesOf),
      ...inputs.map((name) => node("Unsqueeze", [name, "axis_1"], `${name}_rows`)),
      scan,
      ...outputs.map((name) => node("Squeeze", [`${name}_rows`, "axis_1"], name)),
    ],
    initializer: [
      ...weights.filter(({ name = "" }) => used.has(name)),
      ...[...first.constants, ...turn.constants].map(({ name, values, columns }) =>
        floats(name, values, columns),
      ),
      ...Object.entries(INTEGERS).map(([name, values]) => {
        return {
          name,
          dims: [BigInt(values.length)],
          dataType: DataType.INT64,
          int64Data: values.map(BigInt),
        };
      }),
    ],
    input: Object.entries(INPUTS).map(([name, width]) => described(name, "turns", width)),
    output: Object.entries(OUTPUTS).map(([name, width]) => described(name, "turns", width)),
  };
  const model = {
    irVersion: IR_VERSION,
    producerName: "novel-feedback",
    opsetImport: [{ version: OPSET }],
    graph,
  };
  return toBinary(ModelProtoSchema, create(ModelProtoSchema, model));
}
