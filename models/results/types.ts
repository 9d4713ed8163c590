/** The shapes of the JSON files in this directory. docs/models.md describes them. */
import type { Evaluation, ModelKind, Target } from "../../wasm/types.ts";

export type ShippedKind = Exclude<ModelKind, "regression">;
export type ShippedTarget = Exclude<Target, "property">;

export interface Provenance extends Pick<Evaluation, "version" | "seed" | "data_hash"> {
  /** Of the kind's file in models/ when the evaluation ran; null for a kind that has none. */
  shipped_model_id: string | null;
}

export interface Scores extends Pick<Evaluation, "metrics" | "subsets"> {
  provenance: Provenance;
  fold_stddev?: Evaluation["fold_stddev"];
  folds?: Evaluation["folds"];
}

export type ByKindAndSplit<T> = Partial<Record<ModelKind, Partial<Record<string, T>>>>;

/** One score of a model and of extra trees on the same rows. */
export interface Comparison {
  label: string;
  metric: string;
  rows: number;
  ours: number;
  peer: number;
  /** The 95 % interval of `ours - peer`. */
  low: number;
  high: number;
}

/** A mean absolute error of the corrosion model and of extra trees, with whole sources held out. */
export interface HeldOutScore extends Pick<Comparison, "ours" | "peer"> {
  measure: string;
  data: string;
  /** The model's form was chosen on other rows. */
  is_independent: boolean;
  unit: string;
  /** The 90 % interval of `ours - peer`, where it was computed. */
  low: number | null;
  high: number | null;
}

/** By "KIND:SPLIT". `model_ids` are those of the folds' models. */
export type Comparisons = Partial<Record<string, { model_ids: string[]; comparisons: Comparison[] }>>;

/** A lead is claimed only where the interval excludes zero. */
export function describeLead({ metric, low, high }: Pick<Comparison, "metric" | "low" | "high">): string {
  if (low <= 0 && high >= 0) return "within noise";
  return low > 0 === (metric === "accuracy") ? "ours leads" : "the trees lead";
}
