// The library: all that the package exports. What is here is promised to later versions, so it stays small.
/// <reference types="node" preserve="true" />
export { Failure } from "../core/errors.ts";
export type { Row, TableName } from "../core/tables/tables.ts";
export type { Answer, Offer, Start, WriteAnswer, WriteOffer, WriteStart } from "../schemas/agent-protocol.ts";
export type { Split } from "../schemas/common.ts";
export type { ObservedEvent } from "../schemas/feedback.ts";
export type { Reception } from "../schemas/read.ts";
export type { PublicManifest } from "../schemas/release.ts";
export { type BuildOptions, type BuildResult, build } from "./build.ts";
export {
  type ClosedLoop,
  type ClosedLoopOptions,
  closedLoop,
  type Step,
  type WritingLoop,
} from "./closed-loop.ts";
export { loadModel, type Model } from "./model.ts";
export { openRelease, type Release } from "./open.ts";
export { type ReadOptions, read } from "./read.ts";
export { type Verification, type VerifyOptions, verify } from "./verify.ts";
