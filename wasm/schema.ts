// Generated from schema/ by `npm run schema`. Do not edit.

export type AscentRequest = SampleInput & AscentPlan;

/** `pitting_model` is "simple" (the default) or "process". The total is not constrained to 100. */
export type Ascent = Trajectory & {
  model: string;
  potential_unit: string;
  /** The sum of the amounts at each step, wt%. */
  total: NumberArray;
  /** One row: the stated conditions and texts, the models and the calibration. */
  inputs: Columns;
};

export type DescriptorAscentRequest = Conditions &
  AscentPlan & {
    /** By default, one alloy from each of the five classes. */
    alloys?: string[];
  };

export interface DescriptorAscent {
  model: string;
  potential_unit: string;
  step: NumberArray;
  /** Sorted by decreasing movement. `movement` is in training standard deviations. */
  ranking: (Labelled & {
    movement: number;
  })[];
  runs: {
    alloy: string;
    potential: NumberArray;
    inputs: {
      [k: string]: NumberArray;
    };
  }[];
  /** One row: the stated conditions and texts, the models and the calibration. */
  inputs: Columns;
}

export type AssessRequest = AlloyInput & Service & ModelChoice;

export type AssessResult = ServiceAssessment & {
  alloy: Reading;
  assumptions: string[];
};

export interface Element {
  symbol: string;
  name: string;
  z: number;
  atomic_weight: number;
  /** Position in an 18-column periodic table, from 1. The f block has rows 9 and 10. */
  row: number;
  column: number;
}

export interface DescriptorInfo {
  /** The column name, such as "delta_pct". */
  name: string;
  label: string;
  unit: string;
  /** Plain Unicode text. */
  equation: string;
  source: string;
}

export interface Unit {
  id: string;
  label: string;
}

export interface Catalogue {
  version: string;
  elements: Element[];
  grades: Grade[];
  descriptors: DescriptorInfo[];
  pren: DescriptorInfo;
  density: DescriptorInfo;
  /** The first of each list is the core's own: M, °C and mV against SCE. */
  units: {
    chloride: Unit[];
    temperature: Unit[];
    potential: Unit[];
  };
  defaults: ConditionsUsed;
  classes: AlloyClass[];
  limits: {
    alloy_bytes: number;
    bracket_depth: number;
    text_bytes: number;
    model_bytes: number;
    /** The most measurements in `lab`. */
    lab_rows: number;
    /** `open_table` needs no more than this many rows to understand a table. */
    head_rows: number;
  };
  /** The free-text fields. */
  texts: Labelled[];
  outputs: OutputInfo[];
  conditions: ConditionInfo[];
}

/** A row of the output table. `name` is a value of `quantity` in requests. */
export type OutputInfo = Labelled & {
  /** The key of its alternative units in `units`, if it has any. */
  quantity: "chloride" | "temperature" | "potential" | null;
  kind: "regression" | "probability" | "computed";
  /** The key of its model's part of a prediction; null if it is computed. */
  target: string | null;
  /** The column of its predicted value, in the core's own unit. */
  column: string;
  /** The column of its measurements, and a probability's key in `probabilities`. */
  measured_column: string | null;
  /** For a column or legend, such as "FCC". */
  short_label: string;
  /** The step to round a displayed prediction to; 0 for four significant digits. */
  resolution: number;
  /** Of a regression output's keys and columns, as in STEM_is_lower_bound. */
  stem: string | null;
  /** The names of those that it depends on. */
  conditions: string[];
};

/** A row of the condition table. `name` is its request key and column. */
export type ConditionInfo = Labelled & {
  /** The key of its alternative units in `units`, if it has any. */
  quantity: "chloride" | "temperature" | "potential" | null;
  /** The request key that takes it as a Quantity. */
  quantity_key: string | null;
  default: number | null;
  min: number;
  max: number;
};

export type CheckOptions = ModelChoice & {
  /** The ordered grade, in place of each heat's own label. */
  grade?: string;
  min_pren?: number;
  /** The minimum predicted critical pitting temperature in ASTM G48. */
  min_cpt_c?: number;
};

export type CompareRequest = Conditions &
  Scale & {
    /** From 2 to 50. An entry's own texts and conditions replace the shared ones. */
    alloys: (string | NamedSample)[];
    evidence?: number;
    /** USD/kg, in place of the defaults. */
    prices?: Amounts;
    /** The output to rank by; "potential" by default. */
    quantity?: string;
  };

export interface Comparison {
  potential_unit: string;
  conditions: ConditionsUsed;
  /** Best first, then those with no number and no rank. `index` is into the request's `alloys`. */
  ranking: (Assessment & {
    index: number;
    name: string;
    rank: number | null;
  })[];
  /** Every pair with numbers. `first` and `second` index `ranking`, and `first` is the better. */
  pairs: {
    first: number;
    second: number;
    /** Of the pitting potential. */
    difference_mv: number | null;
    /** 90 %, for two alloys tested under the same protocol. */
    low_mv: number | null;
    high_mv: number | null;
    distinct: boolean;
    statement: string;
    /** The output that `difference`, `low`, `high` and `distinct` are about. */
    quantity: string;
    difference: number;
    low: number | null;
    high: number | null;
  }[];
  quantity: Labelled;
  /** The ranking as a table that `predict_rows` reproduces. */
  columns: Columns;
}

export type NamedSample = SampleInput & {
  name?: string;
};

export type EquilibriumDiagram = CalculationInfo & {
  /** Ascending: the grid, and both sides of each transition. */
  temperature_c: NumberArray;
  phases: {
    phase_name: string;
    min_c: number;
    max_c: number;
    solvus_c: number | null;
    max_mole_fraction: number;
    mole_fraction: NumberArray;
  }[];
  liquidus_c: number | null;
  solidus_c: number | null;
  annealing_window?: {
    min_c: number;
    max_c: number;
    structure: string;
  };
};

export type EvaluateRequest = TrainingData & {
  /** The kind to cross-validate. Give this or `model`. */
  kind?: ModelKind;
  /** A loaded model to score on the measurements, without training. */
  model?: string;
  /** Hyperparameters specific to the model kind. */
  settings?: {
    [k: string]: unknown;
  };
  /** A column that holds each row's fold. Without it, folds are drawn from the seed. */
  folds?: string;
  /** Drawn folds keep together the rows that share this column's value, such as "source". "alloy" (near-identical alloys) and "system" (the set of elements) need no column. */
  group_by?: string;
  fold_count?: number;
  /** Repeat r draws its folds and trains with seed + r. */
  repeats?: number;
  /** "paper" predicts one fold of five in each of six repeats: six random 4:1 splits. */
  protocol?: "cross-validation" | "paper";
  /** Removes from each training set the alloys near-identical to a held-out one. */
  drop_similar?: boolean;
  /** Further loaded measurements. They are assigned to folds, but never scored. */
  training_only?: string | string[];
  /** For the kind "regression": the header of the column to predict. */
  target?: string;
  /** For the kind "regression": further input columns, of numbers or of text. */
  features?: string[];
};

export interface Metrics {
  [k: string]: number | null;
}

export interface Evaluation {
  kind: ModelKind;
  target: Target;
  /** The number of models scored, over all repeats. */
  fold_count: number;
  /** Pooled over folds. Pitting: rows, mae_mv, r2, ... Phase: rows, accuracy, auc, brier, ... */
  metrics: Metrics;
  /** The same for subsets of the rows, such as each alloy class. */
  subsets: {
    [k: string]: Metrics;
  };
  /** Per predicted row and repeat: id, fold, measured, the columns of `predict_rows`, repeat, version, model_id, seed and data_hash. */
  predictions: Columns;
  repeats: number;
  version: string;
  /** The request's seed, or the scored model's. */
  seed: number;
  /** Of the rows used in training or scoring. */
  data_hash: string;
  folds: {
    repeat: number;
    fold: string;
    model_id: string;
    metrics: Metrics;
  }[];
  /** Each metric's standard deviation between folds. */
  fold_stddev: Metrics | null;
  /** The same between whole repeats. */
  repeat_stddev: Metrics | null;
}

export type ExplainRequest = SampleInput &
  Scale & {
    /** By default a plain alloy of the same family. Its missing conditions are the defaults, and its missing texts are empty. */
    reference?: PartialSampleInput;
    /** Any output; "potential" by default. */
    quantity?: string;
  };

export type Contribution = Labelled & {
  kind: "element" | "condition" | "text" | "class";
  /** The input in the reference and in the sample, in `unit`; null for a text or the class. */
  from: number | null;
  to: number | null;
  /** In the unit of the explanation's `quantity`. */
  contribution: number;
};

export interface Explanation {
  quantity: Labelled;
  sample: ExplainedSample;
  reference: ExplainedSample;
  /** The sample's value minus the reference's: the sum of the contributions. */
  difference: number;
  /** The balance element, or null where elements displace all others in proportion. */
  base: string | null;
  /** Largest first. */
  contributions: Contribution[];
}

export interface ExplainedSample {
  alloy: string;
  conditions: ConditionsUsed;
  value: number;
  coverage: Coverage;
  /** One row: the stated conditions and texts, the models and the calibration. */
  inputs: Columns;
}

export interface ExploreRequest {
  /** The name of a loaded table. Without it, the built-in grades. */
  measurements?: string;
  /** Adds the text columns `alloy_label` (the composition, rounded for display) and `elements` (symbols, separated by spaces). */
  labels?: boolean;
  /** "paper" (the default): mole fractions and six properties. "descriptors": all of them. */
  features?: "paper" | "descriptors";
  /** An alloy to mark. */
  alloy?: string | Amounts;
  basis?: Basis;
  balance?: string;
}

export interface Exploration {
  /** One value per row: name, alloy, material_class, source (texts); element_count, epit_mv_sce, each phase label (0, 1 or NaN), rule_solid_solution (the omega-delta rule, 0 or 1), every descriptor, and pc1, pc2, pc3. */
  columns: Columns;
  /** The columns of the second paper's pair plots. */
  pair_columns: Labelled[];
  /** Features are standardised. `loadings` has one value per feature. */
  features: Labelled[];
  components: {
    explained: number;
    loadings: NumberArray;
  }[];
  /** Over rows with an intermetallic label. */
  by_element_count: {
    elements: number;
    rows: number;
    intermetallic: number;
    share: number;
  }[];
  /** The marked alloy: element_count, the descriptors and pc1 to pc3, by column name. */
  marked: {
    alloy: string;
    values: {
      [k: string]: number | null;
    };
  } | null;
}

/** The inputs of one descriptor, for manual verification. */
export interface Working {
  /** One value per element, in the order of the alloy's `elements`. */
  properties: {
    label: string;
    unit: string;
    source: string;
    values: (number | null)[];
  }[];
  /** Pair enthalpies, for the descriptors that use them. */
  pairs: {
    a: string;
    b: string;
    enthalpy_kj_mol: number | null;
  }[];
}

export interface Rule {
  name: string;
  label: string;
  verdict: string;
  criterion: string;
  /** By descriptor name, for a rule with one limit per descriptor. */
  thresholds: {
    [k: string]: number;
  };
}

export interface Features {
  alloy: Reading;
  descriptors: {
    [k: string]: number | null;
  };
  /** Null for alloys to which it does not apply. */
  pren: number | null;
  density_g_cm3: number | null;
  rules: Rule[];
  notes: string[];
  /** By descriptor name, when the request says `working: true`. */
  working?: {
    [k: string]: Working;
  };
}

/** A grid's own request, and an index into its `values`. */
export type GridPointRequest = (SweepRequest | MapRequest | TernaryRequest) & {
  index: number;
};

export interface GridPoint {
  alloy: string;
  conditions: ConditionsUsed;
}

export interface HeatStep {
  process?: "hold" | "anneal" | "solution_anneal" | "age" | "temper" | "stress_relief" | "sensitize";
  temperature_c?: number | null;
  hours?: number | null;
  cooling?: "unstated" | "quench" | "air" | "furnace";
  cooling_c_per_min?: number | null;
}

export interface ThermalHistory {
  /** Parses to the same steps. */
  text: string;
  steps: HeatStep[];
  notes: string[];
  /** Each step with a temperature: the start and end of its hold, then its cooling. */
  paths: {
    step_index: number;
    temperature_c: NumberArray;
    hours: NumberArray;
  }[];
  /** Null without an alloy. */
  cpt_loss_c: number | null;
  reactions: {
    label: string;
    cpt_loss_c: number;
    /** The loss comes from the stated microstructure. */
    is_stated: boolean;
    nose_c: number;
    solvus_c: number;
    /** C-curves: the time to lose `loss_c` at each temperature. */
    contours: {
      loss_c: number;
      nose_hours: number;
      temperature_c: NumberArray;
      hours: NumberArray;
    }[];
  }[];
}

export type KeywordsRequest = SampleInput &
  Scale & {
    /** By default, every text that is given. */
    field?: TextField;
  };

export interface Keyword {
  word: string;
  /** In the field's text, in UTF-16 units. */
  position: number;
  length: number;
  /** With the text up to and including this word. */
  potential: number;
  change_mv: number;
  status: "known" | "unknown" | "past_limit";
}

export interface Keywords {
  model: string;
  potential_unit: string;
  /** How many words of a field the model reads; null for no limit. */
  max_words: number | null;
  /** `without` is the potential with that field empty. */
  fields: {
    field: TextField;
    text: string;
    without: number;
    words: Keyword[];
  }[];
  /** One row: the stated conditions and texts, the models and the calibration. */
  inputs: Columns;
}

export interface DatabaseSummary {
  name: string;
  elements: string[];
  phase_count: number;
  parameter_count: number;
}

export interface MeasurementsSummary {
  name: string;
  rows: number;
  pitting_rows: number;
  phase_rows: number;
  headers: string[];
  /** With `skip_bad_rows`, the number of rows skipped. `problems` lists the first 1,000 (rows count from 1). */
  skipped: number;
  problems: RowProblem[];
  line_counts: LineCounts;
  /** The conditions that the title states. */
  notes: string[];
  /** Limit, continuation, summary and note lines; `message` is the kind. */
  non_data_rows: RowProblem[];
  /** With `is_lab`, the rows that a calibration would leave out. */
  unused_rows?: RowProblem[];
}

export interface RowProblem {
  row: number;
  message: string;
}

export type MapRequest = SampleInput &
  GridRequest & {
    x: Axis;
    y: Axis;
  };

/** The value at (x.values[i], y.values[j]) is values[j * x.values.length + i]. */
export type HeatMap = Grid & {
  x: AxisUsed;
  y: AxisUsed;
};

/** The role of a column. `key` is an equivalent header, such as "Cr (wt%)" or "ignore". */
export interface ColumnMeaning {
  key: string;
  description: string;
}

export interface TableLayout {
  /** An index into `rows`, from 0. */
  first_data_row: number;
  /** `note` says why a column that looks useful is ignored. */
  columns: (ColumnMeaning & {
    header: string;
    note: string | null;
  })[];
  /** An element to offer as `balance`, when the first rows lack one. */
  likely_balance: string | null;
  /** The roles that `overrides` can assign. */
  choices: ColumnMeaning[];
  /** Why the rows cannot be parsed with this layout, or null. */
  problem: string | null;
  line_counts: LineCounts;
  /** A LineKind for each row. */
  line_kinds: StringArray;
  /** The conditions that the title states. */
  notes: string[];
  /** Present if the table has a row per element, or wraps its analyses over several headers: the rearranged table, which replaces the input in every later call. */
  rows?: string[][];
}

/** "potential", "lower_bound", "cheapest", or any output's name or column. */
export type Objective = string;

/** Amounts are in wt%. The starting elements, the bounded and the admitted ones vary. */
export type OptimizeRequest = PredictRequest &
  Service & {
    /** "potential" by default, or "cheapest" with `resistant`. An output is maximised. */
    objective?: Objective;
    /** The value that the objective must reach; for "cheapest", the potential in `potential_unit`. */
    target?: number;
    /** Reach the target with the lower end of the interval instead of the prediction. */
    target_lower_bound?: boolean;
    bounds?: {
      [k: string]: ElementBounds;
    };
    /** Held at their starting amounts. */
    lock?: string[];
    exclude?: string[];
    admit?: string[];
    /** The balance of the candidates, which stays their largest part. */
    base?: string;
    max_elements?: number;
    max_cost_usd_kg?: number;
    max_density_g_cm3?: number;
    /** From 0 to 1. It binds where the phase model applies. */
    max_intermetallic?: number;
    /** USD/kg, in place of the defaults. */
    prices?: Amounts;
    /** Disables the applicability-domain and manufacturability constraints. */
    unrestricted?: boolean;
    /** The maximum number of candidates: 5 by default, up to 20. */
    candidates?: number;
    /** Also compute the Pareto front against "cost", "intermetallic" or any output. */
    front?: string;
    seed?: number;
    /** Minimise the objective instead. */
    minimize?: boolean;
    /** Bounds by an output's name or column; at most 4 in all. */
    require?: {
      [k: string]: OutputBounds;
    };
    /** "any" by default for "cheapest", else "start". All but "start" admit Fe, Cr, Ni, Mo and N. */
    family?: Family;
    /** Of `bounds` and `lock`; by weight by default. */
    bounds_basis?: Basis;
    /** Counts elements from 5 at%, or from 0.1 wt% in an alloy with a base. */
    min_elements?: number;
    /** The mass of a melt, for which each candidate gets charge weights. */
    charge_g?: number;
    /** Requires a single-phase solid solution with this lattice. */
    single_phase?: "fcc" | "bcc";
    /** Requires the verdict "resistant". True by default if `water` or a service condition is stated, or if nothing else bounds "cheapest". */
    resistant?: boolean;
  };

/** "user": a bound, lock or exclusion. "territory": the family's measured range. "practice": a manufacturability limit. "start": an impurity or minor element kept as it is. "refining": the minimum residual content after refining. "none": 0 or 100. */
export type LimitOrigin = "user" | "territory" | "practice" | "start" | "refining" | "none";

export interface AppliedLimits {
  /** Such as "duplex stainless steel". */
  family: string;
  base: string | null;
  elements: {
    symbol: string;
    start: number;
    min: number;
    max: number;
    min_from: LimitOrigin;
    max_from: LimitOrigin;
  }[];
  /** The other active constraints, defaults included, as sentences. */
  rules: string[];
}

export interface FrontPoint {
  alloy: string;
  potential: number | null;
  low: number | null;
  high: number | null;
  cost_usd_kg: number | null;
  p_intermetallic: number | null;
  family: string;
  performance: number;
  /** The value of `front_quantity`. */
  axis_value: number;
  /** The 90 % interval, if there is one. */
  performance_low: number | null;
  performance_high: number | null;
}

/** Infeasible constraints give an "input" error that names them. */
export interface Optimization {
  potential_unit: string;
  conditions: ConditionsUsed;
  start: Assessment & {
    /** Present with `resistant`. */
    service?: ServiceAssessment;
  };
  /** Best first. */
  candidates: Candidate[];
  limits: AppliedLimits;
  /** The best alloy so far at each step; `symbols` are those of `limits.elements`. */
  trajectory: Trajectory & {
    alloys: StringArray;
    performance: NumberArray;
    /** The conditions, texts, models and calibration. */
    inputs: Columns;
  };
  /** From the best `axis_value` to the best performance; null unless requested. */
  front: FrontPoint[] | null;
  notes: string[];
  /** The quantity that each `performance` number is of: the objective; the CPT if the best alloys do not pit; or, for "cheapest", the first requirement. */
  performance: Labelled;
  front_quantity?: Labelled;
  /** The candidates as a table that `predict_rows` reproduces. */
  columns: Columns;
  /** The front as such a table, if it was requested. */
  front_columns?: Columns;
  /** The local search that found the best candidate. */
  solver: {
    status: "converged" | "infeasible" | "iteration_limit";
    iterations: number;
    /** The normalised constraint violation. */
    primal_residual: number;
    /** The predicted improvement of the next step, in tolerances; at most 1 at convergence. */
    dual_residual: number;
  };
  /** Of the verdicts; present with `resistant`. */
  assumptions?: string[];
}

/** In wt%, or as `bounds_basis` states. */
export interface ElementBounds {
  min?: number;
  max?: number;
}

export type Family = "start" | "any" | "austenitic" | "duplex" | "ferritic" | "nickel";

/** In the output's unit; a potential is in `potential_unit`. */
export interface OutputBounds {
  min?: number;
  max?: number;
}

export type Candidate = Assessment & {
  family: string;
  performance: number;
  /** Grams of each element, if the request has `charge_g`. */
  charge_g?: Amounts;
  anneal: SuggestedAnneal;
  /** Present with `resistant`. */
  service?: ServiceAssessment;
};

export interface SuggestedAnneal {
  /** Null if no rule covers the family. */
  temperature_c: number | null;
  hours: number | null;
  /** The same as a heat-treatment text. */
  treatment: string | null;
  /** The equilibrium at that temperature; empty if it was not computed. */
  phases: {
    name: string;
    mole_fraction: number;
  }[];
  phases_text: string;
  extrapolated: boolean;
  /** Of the database; show it beside `phases`. */
  credit: string | null;
  /** Why the equilibrium was not computed, or "". */
  reason: string;
}

export interface Prediction {
  alloy: Reading;
  conditions: ConditionsUsed;
  /** Null when its model is "none". */
  pitting: PittingAnswer | null;
  phase: PhaseAnswer | null;
  /** Present if the solution text contradicts the stated chloride. */
  reading_note?: string;
  property?: PropertyAnswer;
}

export type ArrayRequest = Conditions &
  ModelChoice & {
    /** Element symbols, and any of "temperature_c", "chloride_m" and "ph". */
    columns: string[];
    /** Row-major, with a value per column. Amounts total 100, unless there is a `balance`. */
    matrix: InputMatrix;
    basis?: Basis;
    balance?: string;
    potential_unit?: string;
    /** "full", the default, gives the columns of `predict_rows`. "value" gives only the potential or the probabilities, and gives them even outside the applicability domain. */
    detail?: "full" | "value";
  };

export interface Prices {
  date: string;
  note: string;
  /** Per kg of the element, bought in the stated form. */
  prices: {
    symbol: string;
    usd_kg: number;
    form: string;
  }[];
}

/** The first four are also `settings` of `imc` training. */
export interface SearchTrial {
  activations: string;
  optimizer: string;
  schedule: string;
  rate: number;
  epochs: number;
  validation_accuracy: number;
  validation_loss: number;
}

export type SelectRequest = Service &
  Scale & {
    /** Up to 1,000 alloys or family names. Without it, every built-in grade but the welding fillers. */
    alloys?: (string | NamedSample)[];
    /** Omits the variants of a grade under other standards. */
    principal_only?: boolean;
    /** USD/kg by element, in place of the defaults. */
    prices?: Amounts;
    /** Adds `details` to the result. */
    details?: boolean;
  };

export interface Selection {
  columns: Columns;
  assumptions: string[];
  temperature_c: number;
  chloride_ppm: number;
  model_id: string;
  /** In the order of `columns`. */
  details?: SelectionDetails[];
}

export type SelectionDetails = ServiceAssessment & {
  name: string;
  /** Into the request's `alloys`. */
  index: number;
  cost_usd_kg: number;
  /** The highest resistant temperature against chloride, with and without a crevice. */
  limits?: {
    chloride_ppm: NumberArray;
    crevice_c: NumberArray;
    pitting_c: NumberArray;
  };
  /** Predicted, in this water. */
  cpt_c?: number;
  /** In `potential_unit`. Absent for titanium and for an alloy that is not passive. */
  potentials?: {
    corrosion: number;
    /** The highest corrosion potential at which the published limits are met. */
    service_limit: number;
    repassivation: number;
    pitting: number;
    /** The alloy does not pit in a laboratory scan, and `pitting` is the end of the scan. */
    is_transpassive: boolean;
  };
};

export interface WaterPreset {
  name: string;
  label: string;
  temperature_c: number;
  chloride_ppm: number;
  ph: number;
  sulfate_ppm: number;
  free_chlorine_ppm: number;
  oxygen: "aerated" | "deaerated";
  biofilm: 0 | 1;
}

export interface ServiceRules {
  waters: WaterPreset[];
  reference_grades: {
    grade: string;
    chloride_limit_ppm: number;
    source: string;
  }[];
  rules: {
    name: string;
    value: number;
    unit: string;
    statement: string;
    source: string;
  }[];
}

export interface Grade {
  name: string;
  aliases: string[];
  family: string;
  /** The nominal composition, as alloy text. */
  composition: string;
  source: string;
  /** The grade that this one nearly equals under another standard, or an empty string. */
  variant_of: string;
  /** The specification limits in wt%, such as `Cr 16-18, C <0.03`. */
  limits: string;
  /** The limits that were checked against a publication: `all`, their symbols, or an empty string. The others are recalled. */
  limits_checked: string;
}

export type Basis = "weight" | "atomic";

/** Element symbol to amount. */
export interface Amounts {
  [k: string]: number;
}

export type AlloyClass = "Fe Alloy" | "Al Alloy" | "NiCrMo Alloy" | "HEA" | "Other";

export interface AlloyOptions {
  /** The basis of amounts that state none. */
  basis?: Basis;
  /** The balance element, where the alloy names none. */
  balance?: string;
}

/** Text in any notation, or percentages by element (wt% unless `basis` says otherwise). */
export type Alloy = string | Amounts;

export type AlloyInput = AlloyOptions & {
  alloy: Alloy;
};

export interface Composition {
  /** The elements present, the largest by weight first. */
  elements: {
    symbol: string;
    weight_pct: number;
    atomic_pct: number;
  }[];
  /** Text that parses to this alloy, in each basis. */
  weight_text: string;
  atomic_text: string;
  material_class: AlloyClass;
}

export type Reading = Composition & {
  /** The basis in which the amounts were read. */
  basis: Basis;
  grade: Grade | null;
  /** Assumptions made in parsing, such as the midpoint of a range. */
  notes: string[];
};

/** Doubles in a binary block of the reply, with NaN for a missing value. */
export type NumberArray = Float64Array;

/** NUL-terminated strings in a binary block of the reply; an array once decoded. */
export type StringArray = string[];

/** A file in a binary block of the reply. */
export type ByteArray = Uint8Array;

/** A file, passed as the binary input of the call. Examples give its path. */
export type InputBytes = Uint8Array;

/** Doubles, passed as the binary input of the call. */
export type InputMatrix = Float64Array;

/** Rows of cells, passed as the binary input of the call. */
export type Rows = readonly (readonly string[])[];

/** Output columns by name, in order, with one value per row. */
export interface Columns {
  [k: string]: NumberArray | StringArray;
}

/** One ascent. Progress events of stage "ascent" carry one step: [potential, ...wt% by symbol]. */
export interface Trajectory {
  symbols: string[];
  step: NumberArray;
  potential: NumberArray;
  /** wt%, one array per symbol. */
  amounts: {
    [k: string]: NumberArray;
  };
}

/** Rate 0.0001 and 100 steps by default. At most 201 are returned. `lab` is ignored. */
export type AscentPlan = Scale & {
  rate?: number;
  steps?: number;
  /** Step in wt% and the descriptors' own units, instead of the standardised inputs. */
  raw_units?: boolean;
};

export type Empty = Record<string, never>;

export type ErrorCode = "input" | "limit" | "model" | "memory" | "cancelled";

/** A corrected alloy that the user can accept in one step. */
export interface Suggestion {
  /** "balance": add `balance`; "spelling": use `text`; "sweep": the alloy has a variable. */
  kind: "balance" | "spelling" | "sweep";
  text: string | null;
  balance: string | null;
}

export interface ErrorInfo {
  code: ErrorCode;
  message: string;
  /** The invalid request key, such as "alloy". */
  field: string | null;
  /** The span of the error in that field's text, in UTF-16 units. */
  position: number | null;
  length: number | null;
  suggestion: Suggestion | null;
}

export interface Progress {
  stage: string;
  done: number;
  total: number;
  /** Training gives [loss, validation loss or NaN]. */
  values: NumberArray;
}

export type TextField = "test_method" | "scan_rate" | "heat_treatment" | "comments" | "microstructure" | "solution";

/** `unit` is an `id` from the catalogue's `units`. */
export interface Quantity {
  value: number;
  unit: string;
}

export type PartialSampleInput = AlloyOptions &
  Conditions & {
    alloy?: Alloy;
  };

/** Missing conditions are 25 °C, 0.6 M chloride and pH 7. */
export interface Conditions {
  test_method?: string;
  scan_rate?: string;
  heat_treatment?: string;
  comments?: string;
  microstructure?: string;
  solution?: string;
  temperature_c?: number;
  chloride_m?: number;
  ph?: number;
  sulfate_m?: number;
  /** In any unit that chloride takes, instead of `sulfate_m`. */
  sulfate?: Quantity;
  nitrate_m?: number;
  /** In any unit that chloride takes, instead of `nitrate_m`. */
  nitrate?: Quantity;
  bromide_m?: number;
  /** In any unit that chloride takes, instead of `bromide_m`. */
  bromide?: Quantity;
  /** A grit number, or "polished". The default is 600. */
  surface_grit?: number | string;
  /** In any unit, instead of `temperature_c`. */
  temperature?: Quantity;
  /** In any unit, instead of `chloride_m`. */
  chloride?: Quantity;
  material_class?: AlloyClass;
  /** Values for a regression model's own feature columns, by header. */
  feature_values?: {
    [k: string]: number | string;
  };
}

/** Conditions that only service verdicts read. */
export interface ServiceConditions {
  /** Default 0. */
  free_chlorine_ppm?: number;
  /** Default `aerated`. */
  oxygen?: "aerated" | "deaerated";
  /** Default 1. */
  crevice?: 0 | 1;
  /** Default 1: a biofilm where one can grow. */
  biofilm?: 0 | 1;
  /** Default `none`. */
  weld?: "none" | "pickled" | "heat_tint";
}

export type SampleInput = AlloyInput & Conditions;

export interface ConditionsUsed {
  temperature_c: number;
  chloride_m: number;
  ph: number;
  sulfate_m?: number;
  nitrate_m?: number;
  bromide_m?: number;
  surface_grit?: number;
}

export interface Axis {
  /** An element's symbol, "x" of the formula, "temperature_c", "chloride_m" or "ph". */
  variable: string;
  /** Each has a default that suits the variable and the alloy. */
  from?: number;
  to?: number;
  /** The number of points. */
  steps?: number;
  /** Of an element's amount; by weight unless the alloy was given in atomic terms. */
  basis?: Basis;
  /** Chloride is logarithmic by default. */
  log?: boolean;
}

export type AxisUsed = Labelled & {
  log: boolean;
  values: NumberArray;
};

export type GridRequest = Scale & {
  /** A `name` from `quantities`; "potential" by default. */
  quantity?: string;
  /** USD/kg, in place of the defaults. */
  prices?: Amounts;
};

export interface Grid {
  quantity: Labelled;
  /** NaN outside the applicability domain. */
  values: NumberArray;
  /** Indices into GRID_COVERAGE: inside, edge, outside, impossible (an invalid composition). */
  coverage: NumberArray;
  /** Why the first masked point has no value, or "". */
  reason: string;
  /** One row: the stated conditions and texts, the models and the calibration. */
  inputs: Columns;
}

export type ModelKind = "simple" | "process" | "descriptor" | "imc" | "pitting" | "phase" | "regression";

export type Target = "pitting" | "phase" | "property";

export interface ModelSummary {
  name: string;
  kind: ModelKind;
  target: Target;
  /** Equal ids give equal predictions. */
  id: string;
  /** The column that a regression model predicts. */
  property?: string;
}

export type ModelInfo = ModelSummary & {
  parameters: number;
  reads_words: boolean;
  /** Rows of [epoch, loss, validation loss]. */
  history: [number, number, number | null][];
  /** The rest of the file's header: seed, rows, data_hash and the kind's own entries. */
  header: {
    [k: string]: unknown;
  };
};

export interface TrainingData {
  /** The name of loaded measurements, or several names to concatenate. */
  measurements: string | string[];
  seed?: number;
  epochs?: number;
}

export type TrainingOptions = TrainingData & {
  kind: ModelKind;
  /** Hyperparameters specific to the model kind. */
  settings?: {
    [k: string]: unknown;
  };
  /** For the kind "regression": the header of the column to predict. */
  target?: string;
  /** For the kind "regression": further input columns, of numbers or of text. */
  features?: string[];
};

export type Phase =
  | "intermetallic"
  | "solid_solution"
  | "amorphous"
  | "fcc"
  | "bcc"
  | "hcp"
  | "b2"
  | "l12"
  | "sigma"
  | "laves"
  | "single_fcc"
  | "single_bcc";

/** Each corrosion output and its 90 % interval, as the columns of `predict_rows`. */
export interface CorrosionEstimates {
  epit_pred_mv_sce: number | null;
  epit_low_mv_sce: number | null;
  epit_high_mv_sce: number | null;
  erp_pred_mv_sce?: number | null;
  erp_low_mv_sce?: number | null;
  erp_high_mv_sce?: number | null;
  cpt_pred_c?: number | null;
  cpt_low_c?: number | null;
  cpt_high_c?: number | null;
  cpt_g48_pred_c?: number | null;
  cpt_g48_low_c?: number | null;
  cpt_g48_high_c?: number | null;
  cct_g48_pred_c?: number | null;
  cct_g48_low_c?: number | null;
  cct_g48_high_c?: number | null;
}

/** Measured values. A key without a unit suffix takes a value in any unit. */
export interface CorrosionObservations {
  epit_mv_sce?: number;
  epit?: Quantity;
  epit_is_lower_bound?: boolean;
  epit_is_upper_bound?: boolean;
  erp_mv_sce?: number;
  erp?: Quantity;
  erp_is_lower_bound?: boolean;
  erp_is_upper_bound?: boolean;
  cpt_c?: number;
  cpt?: Quantity;
  cpt_is_lower_bound?: boolean;
  cpt_is_upper_bound?: boolean;
  cpt_g48_c?: number;
  cpt_g48?: Quantity;
  cpt_g48_is_lower_bound?: boolean;
  cpt_g48_is_upper_bound?: boolean;
  cct_g48_c?: number;
  cct_g48?: Quantity;
  cct_g48_is_lower_bound?: boolean;
  cct_g48_is_upper_bound?: boolean;
  /** 1 if the phase was observed, else 0. */
  intermetallic?: number;
  /** 1 if the phase was observed, else 0. */
  solid_solution?: number;
  /** 1 if the phase was observed, else 0. */
  amorphous?: number;
  /** 1 if the phase was observed, else 0. */
  fcc?: number;
  /** 1 if the phase was observed, else 0. */
  bcc?: number;
  /** 1 if the phase was observed, else 0. */
  hcp?: number;
  /** 1 if the phase was observed, else 0. */
  b2?: number;
  /** 1 if the phase was observed, else 0. */
  l12?: number;
  /** 1 if the phase was observed, else 0. */
  sigma?: number;
  /** 1 if the phase was observed, else 0. */
  laves?: number;
  /** 1 if the phase was observed, else 0. */
  single_fcc?: number;
  /** 1 if the phase was observed, else 0. */
  single_bcc?: number;
}

export type Coverage = "inside" | "edge" | "outside";

export type LabMeasurement = SampleInput & CorrosionObservations;

export interface ModelChoice {
  /** The name of a loaded model, or "none". The defaults are "pitting" and "phase". */
  pitting_model?: string;
  phase_model?: string;
  /** The user's own measurements, or the name of a loaded table of them. */
  lab?: LabMeasurement[] | string;
  /** A loaded regression model; none by default. Its output is the quantity "property", or its column's name. */
  property_model?: string;
}

export type PredictRequest = SampleInput &
  ModelChoice & {
    /** The unit of every `potential` in the result; mV against SCE by default. */
    potential_unit?: string;
    /** How many nearest measurements to list, from the tables loaded as "pitting" and "phase". */
    evidence?: number;
  };

/** A measured record. */
export type Evidence = ConditionsUsed & {
  id: string;
  /** Text that parses to the alloy. */
  alloy: string;
  /** 0 for the same alloy in the same environment. */
  distance: number;
  /** The alloy, its heat treatment and the water are nearly those of the request. The temperature may differ. */
  is_similar: boolean;
  epit_mv_sce: number | null;
  /** The same in the requested unit. */
  potential: number | null;
  epit_is_lower_bound: boolean;
  phases: Record<Phase, boolean | null>;
  texts: Record<TextField, string>;
  source: string;
  /** Both are "" when the table has none. */
  citation: string;
  doi: string;
  /** A one-line summary. */
  summary: string;
  /** The measurement of the output that it is listed for, in the requested unit. */
  value: number | null;
  is_lower_bound: boolean;
  /** The composition, rounded for display. */
  alloy_label: string;
  material_class: AlloyClass;
  is_upper_bound: boolean;
};

export interface ModelOutput {
  model: string;
  model_id: string;
  coverage: Coverage;
  /** Why the input is near or beyond the boundary of the applicability domain; "" inside it. */
  reason: string;
  /** Null when not requested, or when no measurements are loaded. */
  evidence: Evidence[] | null;
  /** Of Alloyscope. */
  version: string;
  /** With which the model was trained. */
  seed: number | null;
  /** Of the model's training rows. */
  data_hash: string | null;
}

export type PittingAnswer = ModelOutput &
  CorrosionEstimates & {
    /** `no_pitting` is below the critical pitting temperature, and `active` is not passive. Null outside the applicability domain; absent for a model that gives only a pitting potential. */
    corrosion_regime?: "pitting" | "no_pitting" | "active" | null;
    /** Sentences on inputs that the model supplied itself. */
    assumptions?: string[];
    /** The pitting potential and its interval in the requested unit. */
    potential: {
      unit: string;
      value: number | null;
      low: number | null;
      high: number | null;
    };
    /** Null without lab measurements. `shift_mv` is their effect on this prediction. */
    lab: {
      count: number;
      shift_mv: number | null;
    } | null;
    /** Each of the model's outputs, by its name in the catalogue. */
    outputs: {
      [k: string]: Estimate;
    };
  };

export type PhaseAnswer = ModelOutput & {
  probabilities: Record<Phase, number | null>;
};

export type Scale = ModelChoice & {
  potential_unit?: string;
};

/** A quantity with its display label. `unit` is text to print, and may be "". */
export interface Labelled {
  name: string;
  label: string;
  unit: string;
}

/** A composition with its predictions, PREN, cost and density. */
export interface Assessment {
  alloy: Composition;
  pitting: PittingAnswer;
  phase: PhaseAnswer | null;
  pren: number | null;
  cost_usd_kg: number | null;
  density_g_cm3: number | null;
  property?: PropertyAnswer;
}

/** One regression output, in the requested unit. */
export interface Estimate {
  /** Text to print. */
  unit: string;
  value: number | null;
  /** The 90 % interval. */
  low: number | null;
  high: number | null;
  coverage: Coverage;
  /** Why the input is near or beyond the boundary of the applicability domain; "" inside it. */
  reason: string;
  /** The effect of the lab measurements; null without any. */
  shift: number | null;
  /** Null when not requested, or when no measurements are loaded. */
  evidence: Evidence[] | null;
}

export type PropertyAnswer = ModelOutput & {
  /** The column that the model predicts. */
  name: string;
  property_pred: number | null;
  property_low: number | null;
  property_high: number | null;
  outputs: {
    [k: string]: Estimate;
  };
};

export type Service = Conditions &
  ServiceConditions & {
    /** The name of a preset from `service_rules`; stated conditions override it. Without one, temperature and chloride are required. */
    water?: string;
  };

export type Verdict = "resistant" | "marginal" | "attack";

export interface ServiceAssessment {
  /** Null where the rules do not apply; see `verdict_reason`. */
  verdict: Verdict | null;
  /** The limiting mechanism. */
  mechanism: "crevice" | "pitting" | "heat_tint" | "uniform" | null;
  /** The limit temperature minus the temperature. Without a `max_temperature_c`, it only ranks alloys. */
  margin_c: number | null;
  /** The highest resistant temperature. Null if the water would freeze first. */
  max_temperature_c: number | null;
  /** The highest resistant chloride level at this temperature. */
  max_chloride_ppm: number | null;
  ecorr_mv_sce: number | null;
  /** What the verdict does not cover. */
  cautions: string[];
  verdict_reason: string;
}

export interface TableOptions {
  /** The table, or at least its first `limits.head_rows` rows. A table with a row per element must be complete. */
  rows: Rows;
  basis?: Basis;
  balance?: string;
  /** Where it is known, as for a workbook's numbers. */
  decimal_mark?: "." | ",";
  /** The user's corrections, by column: a meaning's `key`, or "" to infer it from the header. */
  overrides?: string[];
}

export interface RowResults {
  count: number;
  failed: number;
  /** With `lab`, how many of its measurements the model could use. */
  lab_count?: number;
  /** Indices of the rows that are not data, which give blank outputs and no error. */
  empty_rows: number[];
  /** From a call with no rows: the columns of an export, the table's own and then the results. Each has its index in either, or -1. With both, the result fills the blanks of the table's column. */
  joined?: {
    name: string;
    input: number;
    result: number;
  }[];
  /** Predicting gives corrosion_regime, epit_pred_mv_sce, epit_low_mv_sce, epit_high_mv_sce, pitting_coverage, pitting_reason, the same five for erp, cpt, cpt_g48 and cct_g48, p_<phase>, phase_coverage, phase_reason and the conditions used. Featurizing gives the descriptors, pren, density_g_cm3 and the rules. Both end with extra_cells, reading_note, reading_wt, reading_at and `error`, which is "" for a valid row. */
  columns: Columns;
  /** The number of rows with a `reading_note`. */
  noted?: number;
  /** Remarks on the request or the table as a whole. */
  notes?: string[];
  /** Indices of the data rows that belong to a later header. */
  aligned_rows?: NumberArray;
  /** For each of those rows in turn, its cells under the first header's columns. */
  aligned_cells?: StringArray;
}

/** Only a `data` line gives a result. */
export type LineKind = "data" | "blank" | "title" | "header" | "units" | "limits" | "continuation" | "summary" | "note";

/** The number of input lines of each kind. */
export interface LineCounts {
  data: number;
  blank: number;
  title: number;
  header: number;
  units: number;
  limits: number;
  continuation: number;
  summary: number;
  note: number;
}

export interface RowRange {
  rows: Rows;
  /** The index of the first of `rows` among those that `open_table` was given. Without it, `rows` are read as if they directly followed the first header. */
  first_row?: number;
}

export interface EquilibriumOptions {
  /** Of the metal, or a sweep as "FROM:TO:COUNT". The default is a sweep. */
  temperature_c?: number | string;
  /** A name given to `load_database`. The default is chosen by the alloy. */
  database?: string;
  /** Phases to leave out. */
  suspend?: string | string[];
}

export interface CalculationInfo {
  database: string | null;
  /** Show it beside the results. */
  credit: string | null;
  coverage: "inside" | "edge" | "outside";
  /** Why the alloy was declined. */
  reason: string | null;
  /** The spurious phases that were left out. */
  suspended: string;
  cautions: string[];
}

/** An element replaces the base metal or, where there is none, all other elements in proportion. */
export type SweepRequest = SampleInput &
  GridRequest & {
    /** May be left out when the formula has an x. */
    x?: Axis;
  };

export type Sweep = Grid & {
  x: AxisUsed;
  /** The 90 % interval of a potential, else NaN. */
  low: NumberArray;
  high: NumberArray;
  alloys: StringArray;
};

/** The three `corners` share what the other elements of `alloy`, if given, leave. */
export type TernaryRequest = PartialSampleInput &
  GridRequest & {
    /**
     * @minItems 3
     * @maxItems 3
     */
    corners: [string, string, string];
    /** Points along a side: 61 by default. */
    steps?: number;
    /** "atomic" by default. */
    corner_basis?: Basis;
  };

export type Ternary = Grid & {
  /**
   * @minItems 3
   * @maxItems 3
   */
  corners: [string, string, string];
  /** "at%" or "wt%". */
  unit: string;
  /** The percentage of the alloy that the corners share. */
  share: number;
  steps: number;
  /** Each point's fractions of that share; they total 1. */
  a: NumberArray;
  b: NumberArray;
  c: NumberArray;
};

export interface Operations {
  /** The first paper's unconstrained gradient ascent in composition. */
  ascend: {
    request: AscentRequest;
    result: Ascent;
  };
  /** The first paper's gradient ascent in descriptor space. */
  ascend_descriptors: {
    request: DescriptorAscentRequest;
    result: DescriptorAscent;
  };
  /** Gives the service verdict of one alloy in one water. */
  assess: {
    request: AssessRequest;
    result: AssessResult;
  };
  /** Gives service verdicts for any range of the open table's data rows. Conditions are defaults for values that a row omits. */
  assess_rows: {
    request: Service & ModelChoice & RowRange;
    result: RowResults;
  };
  /** Lists the built-in elements, grades, descriptors, units, defaults and limits. */
  catalogue: {
    request: Empty;
    result: Catalogue;
  };
  /** Checks a pasted certificate against specifications; the weakest heat is first. */
  check: {
    request: CheckOptions & {
      /** A table, or a list such as `316L: C 0.02, Cr 17.1, Ni 10.1`. */
      certificate: string;
    };
    result: {
      columns: Columns;
    };
  };
  /** Checks any range of the open table's data rows against their specifications. */
  check_rows: {
    request: CheckOptions & RowRange;
    result: RowResults;
  };
  /** Ranks alloys and tests their pairwise differences. */
  compare: {
    request: CompareRequest;
    result: Comparison;
  };
  /** Converts values between two units of one quantity. */
  convert: {
    request: {
      values: number[];
      from: string;
      to: string;
      /** The name of a condition, such as "sulfate_m", whose ion a mass concentration refers to. Chloride by default. */
      condition?: string;
    };
    result: {
      values: NumberArray;
    };
  };
  /** Computes the stable phases of an alloy: one row per phase and temperature. */
  equilibrium: {
    request: AlloyInput & EquilibriumOptions;
    result: CalculationInfo & {
      columns: Columns;
    };
  };
  /** Computes phase fractions against temperature, with the transition temperatures. */
  equilibrium_diagram: {
    request: AlloyInput & EquilibriumOptions;
    result: EquilibriumDiagram;
  };
  /** As `equilibrium`, for the open table's rows. The element columns are those of the given rows. */
  equilibrium_rows: {
    request: EquilibriumOptions & RowRange & {};
    result: RowResults & {
      /** The index in `rows` of each output row. */
      row_indices: NumberArray;
      credits: string[];
    };
  };
  /** Cross-validates a model kind, or scores a loaded model. */
  evaluate: {
    request: EvaluateRequest;
    result: Evaluation;
  };
  /** Attributes the difference between a sample and a reference to their inputs. */
  explain: {
    request: ExplainRequest;
    result: Explanation;
  };
  /** Computes descriptors and principal components of a table. */
  explore: {
    request: ExploreRequest;
    result: Exploration;
  };
  /** Computes an alloy's descriptors and empirical rules. */
  featurize: {
    request: AlloyInput & {
      working?: boolean;
    };
    result: Features;
  };
  /** Featurizes any range of the open table's data rows. */
  featurize_rows: {
    request: RowRange;
    result: RowResults;
  };
  /** Returns the sample at one point of a sweep, map or ternary grid. */
  grid_point: {
    request: GridPointRequest;
    result: GridPoint;
  };
  /** Returns the alloy and the conditions at every point of a sweep, map or ternary grid. The alloy is "" where the composition is invalid. */
  grid_samples: {
    request: SweepRequest | MapRequest | TernaryRequest;
    result: {
      columns: Columns;
    };
  };
  /** Parses a heat treatment into steps, or formats `steps` as text. With an alloy, also gives its C-curves and the loss of pitting resistance. */
  heat_treatment: {
    request: AlloyOptions &
      Conditions & {
        alloy?: Alloy;
        /** In place of the `heat_treatment` text. */
        steps?: HeatStep[];
      };
    result: ThermalHistory;
  };
  /** Computes the effect of each word of the text fields on the pitting potential. */
  keywords: {
    request: KeywordsRequest;
    result: Keywords;
  };
  /** Returns a loaded table as columns: id, alloy, material_class, element_count, the conditions, the texts, epit_mv_sce, epit_is_lower_bound, each phase label, source, citation and doi; with `descriptors`, those too. */
  list_measurements: {
    request: {
      name: string;
      /** Adds `alloy_label` and `elements`, as in `explore`. */
      labels?: boolean;
      descriptors?: boolean;
    };
    result: {
      columns: Columns;
    };
  };
  /** Lists the loaded models. */
  list_models: {
    request: Empty;
    result: {
      models: ModelSummary[];
    };
  };
  /** Parses a TDB file. The names "steel" and "nickel" are for the default databases. */
  load_database: {
    request: {
      bytes: InputBytes;
      name: string;
    };
    result: DatabaseSummary;
  };
  /** Stores lab measurements under a name that `lab` can give, so that later requests reuse their calibration. A loaded table of the same name takes precedence. */
  load_lab: {
    request: {
      name: string;
      lab: LabMeasurement[];
    };
    result: Empty;
  };
  /** Stores a table of measurements. Those named "pitting" and "phase" supply the evidence. */
  load_measurements: {
    request: TableOptions & {
      name: string;
      skip_bad_rows?: boolean;
      /** Refuses more measurements than a calibration takes, and gives `unused_rows`. */
      is_lab?: boolean;
      /** With `is_lab`, the model whose applicability domain is checked. */
      pitting_model?: string;
    };
    result: MeasurementsSummary;
  };
  /** Loads a model file. `name` defaults to the model's kind, and replaces a model of that name. */
  load_model: {
    request: {
      bytes: InputBytes;
      name?: string;
    };
    result: ModelSummary;
  };
  /** Evaluates a quantity on a grid of two variables. */
  map: {
    request: MapRequest;
    result: HeatMap;
  };
  /** Returns a loaded model's metadata and training history. */
  model_info: {
    request: {
      name: string;
    };
    result: ModelInfo;
  };
  /** Classifies the lines, infers the column roles, and stores both for the operations on rows. */
  open_table: {
    request: TableOptions & {
      /** Leaves problems with the conditions out of `problem`. */
      alloy_only?: boolean;
      /** Leaves `choices` empty, which is faster. */
      omit_choices?: boolean;
    };
    result: TableLayout;
  };
  /** Optimises a composition under constraints. */
  optimize: {
    request: OptimizeRequest;
    result: Optimization;
  };
  /** Predicts corrosion and phases for one sample. */
  predict: {
    request: PredictRequest;
    result: Prediction;
  };
  /** Predicts a numeric matrix of compositions, the fastest bulk path. An invalid row fails the whole call. */
  predict_array: {
    request: ArrayRequest;
    result: {
      columns: Columns;
    };
  };
  /** Predicts any range of the open table's data rows. Conditions are defaults for values that a row omits. */
  predict_rows: {
    request: RowRange &
      Conditions &
      ModelChoice & {
        potential_unit?: string;
        evidence?: number;
      };
    result: RowResults;
  };
  /** Lists the default element prices. */
  prices: {
    request: Empty;
    result: Prices;
  };
  /** Lists the quantities that a sweep or a map can show. */
  quantities: {
    request: {
      potential_unit?: string;
    };
    result: {
      quantities: Labelled[];
    };
  };
  /** Parses an alloy. */
  read_alloy: {
    request: AlloyInput;
    result: Reading;
  };
  /** Serialises a loaded model. */
  save_model: {
    request: {
      name: string;
    };
    result: {
      bytes: ByteArray;
    };
  };
  /** The second paper's hyperparameter search for the `imc` network, best first. */
  search: {
    request: TrainingData;
    result: {
      trials: SearchTrial[];
    };
  };
  /** Gives the verdict and cost of every grade, or of a shortlist, in one water; the cheapest resistant alloy is first. */
  select: {
    request: SelectRequest;
    result: Selection;
  };
  /** Lists the water presets and the engineering rules behind service verdicts, with their sources. */
  service_rules: {
    request: Empty;
    result: ServiceRules;
  };
  /** Splits delimited UTF-8 text into rows, with the detected separator. */
  split_table: {
    request: {
      bytes: InputBytes;
      /** Later rows are dropped. */
      max_rows?: number;
    };
    result: {
      separator: string;
      /** UTF-8 in which each cell ends with U+0000, and each row with U+001E. */
      packed_rows: ByteArray;
    };
  };
  /** Evaluates a quantity along one variable. */
  sweep: {
    request: SweepRequest;
    result: Sweep;
  };
  /** Detects the delimiter of delimited text from its first 64 KB. */
  table_separator: {
    request: {
      bytes: InputBytes;
    };
    result: {
      separator: string;
    };
  };
  /** Evaluates a quantity on a ternary grid. */
  ternary: {
    request: TernaryRequest;
    result: Ternary;
  };
  /** Trains a model and stores it under `name`, by default "trained". */
  train: {
    request: TrainingOptions & {
      name?: string;
      validation?: string;
    };
    result: ModelInfo;
  };
  /** Removes a table of measurements from the session. */
  unload_measurements: {
    request: {
      name: string;
    };
    result: Empty;
  };
  /** Removes a model from the session. */
  unload_model: {
    request: {
      name: string;
    };
    result: Empty;
  };
}
