/** What `alloyscope evaluate` measured, as `npm run evaluate` keeps it in models/results/. */
import accuracy from "../../../models/results/accuracy.json" with { type: "json" };
import comparisons from "../../../models/results/comparisons.json" with { type: "json" };
import predictions from "../../../models/results/predictions.json" with { type: "json" };
import references from "../../../models/results/references.json" with { type: "json" };
import type {
  ByKindAndSplit,
  Comparisons,
  HeldOutScore,
  Scores,
  ShippedTarget,
} from "../../../models/results/types.ts";
import type { Metrics, ModelKind } from "../../../wasm/types.ts";

export type { Scores };
export type Split = "source" | "alloy" | "compilation" | "system" | "random";
/** A "fresh" split has newly drawn folds in place of the benchmark's frozen ones. */
type Run = Split | `${Split}_fresh`;

/** The hardest comes first: it is the one that a user meets. */
export const SPLITS: Record<ShippedTarget, Split[]> = {
  pitting: ["source", "alloy", "random"],
  phase: ["compilation", "system", "random"],
};

export const SPLIT_LABELS: Record<Split, string> = {
  source: "New publication",
  alloy: "New alloy",
  compilation: "New compilation",
  system: "New set of elements",
  random: "Random rows",
};

/** What the papers report, each on a random split of its own table. */
export const PUBLISHED: Partial<
  Record<ModelKind, Partial<Pick<Metrics, "mae_mv" | "r2" | "accuracy">>>
> = references.published;
/** General-purpose models on the same folds, by name. */
export const PEERS: Record<
  ShippedTarget,
  Record<string, Partial<Record<Split, Metrics>>>
> = references.peers;
export const PEER_METHOD: string = references.peer_method;
export const COMPARISONS: Comparisons = comparisons;
/** The accuracy of release 0.1 with whole compilations held out, by compilation or subset. */
export const PREVIOUS_ACCURACY: Record<string, number> = references.release_0_1_by_compilation;
export const HELD_OUT_SCORES: HeldOutScore[] = references.held_out;

export function getScores(kind: ModelKind, split: Run): Scores | undefined {
  return (accuracy as ByKindAndSplit<Scores>)[kind]?.[split];
}

/** Out-of-fold potentials in mV vs SCE, by the benchmark's row id. A refused row has none. */
export function getPredictions(
  kind: ModelKind,
  split: Split,
): Map<string, number | null | undefined> {
  const values = (predictions as ByKindAndSplit<(number | null)[]>)[kind]?.[split];
  return new Map(predictions.id.map((id, row) => [id, values?.[row]]));
}
