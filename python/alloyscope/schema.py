# Generated from schema/ by `npm run schema`. Do not edit.
"""The types of every request and result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, overload

import numpy as np
from numpy.typing import NDArray

Basis: TypeAlias = Literal["weight", "atomic"]

class AlloyOptions(TypedDict):
    basis: NotRequired[Basis]
    balance: NotRequired[str]

Amounts: TypeAlias = dict[str, float]

Alloy: TypeAlias = str | Amounts

class AlloyInput(AlloyOptions):
    alloy: Alloy

class Quantity(TypedDict):
    value: float
    unit: str

AlloyClass: TypeAlias = Literal["Fe Alloy", "Al Alloy", "NiCrMo Alloy", "HEA", "Other"]

class Conditions(TypedDict):
    test_method: NotRequired[str]
    scan_rate: NotRequired[str]
    heat_treatment: NotRequired[str]
    comments: NotRequired[str]
    microstructure: NotRequired[str]
    solution: NotRequired[str]
    temperature_c: NotRequired[float]
    chloride_m: NotRequired[float]
    ph: NotRequired[float]
    sulfate_m: NotRequired[float]
    sulfate: NotRequired[Quantity]
    nitrate_m: NotRequired[float]
    nitrate: NotRequired[Quantity]
    bromide_m: NotRequired[float]
    bromide: NotRequired[Quantity]
    surface_grit: NotRequired[float | str]
    temperature: NotRequired[Quantity]
    chloride: NotRequired[Quantity]
    material_class: NotRequired[AlloyClass]
    feature_values: NotRequired[dict[str, float | str]]

class SampleInput(AlloyInput, Conditions):
    pass

class CorrosionObservations(TypedDict):
    epit_mv_sce: NotRequired[float]
    epit: NotRequired[Quantity]
    epit_is_lower_bound: NotRequired[bool]
    epit_is_upper_bound: NotRequired[bool]
    erp_mv_sce: NotRequired[float]
    erp: NotRequired[Quantity]
    erp_is_lower_bound: NotRequired[bool]
    erp_is_upper_bound: NotRequired[bool]
    cpt_c: NotRequired[float]
    cpt: NotRequired[Quantity]
    cpt_is_lower_bound: NotRequired[bool]
    cpt_is_upper_bound: NotRequired[bool]
    cpt_g48_c: NotRequired[float]
    cpt_g48: NotRequired[Quantity]
    cpt_g48_is_lower_bound: NotRequired[bool]
    cpt_g48_is_upper_bound: NotRequired[bool]
    cct_g48_c: NotRequired[float]
    cct_g48: NotRequired[Quantity]
    cct_g48_is_lower_bound: NotRequired[bool]
    cct_g48_is_upper_bound: NotRequired[bool]
    intermetallic: NotRequired[float]
    solid_solution: NotRequired[float]
    amorphous: NotRequired[float]
    fcc: NotRequired[float]
    bcc: NotRequired[float]
    hcp: NotRequired[float]
    b2: NotRequired[float]
    l12: NotRequired[float]
    sigma: NotRequired[float]
    laves: NotRequired[float]
    single_fcc: NotRequired[float]
    single_bcc: NotRequired[float]

class LabMeasurement(SampleInput, CorrosionObservations):
    pass

class ModelChoice(TypedDict):
    pitting_model: NotRequired[str]
    phase_model: NotRequired[str]
    lab: NotRequired[list[LabMeasurement] | str]
    property_model: NotRequired[str]

class Scale(ModelChoice):
    potential_unit: NotRequired[str]

class AscentPlan(Scale):
    rate: NotRequired[float]
    steps: NotRequired[float]
    raw_units: NotRequired[bool]

class AscentRequest(SampleInput, AscentPlan):
    pass

NumberArray: TypeAlias = NDArray[np.float64]

class Trajectory(TypedDict):
    symbols: list[str]
    step: NumberArray
    potential: NumberArray
    amounts: dict[str, NumberArray]

StringArray: TypeAlias = list[str]

Columns: TypeAlias = dict[str, NumberArray | StringArray]

class Ascent(Trajectory):
    model: str
    potential_unit: str
    total: NumberArray
    inputs: Columns

class DescriptorAscentRequest(Conditions, AscentPlan):
    alloys: NotRequired[list[str]]

class Labelled(TypedDict):
    name: str
    label: str
    unit: str

class DescriptorAscent_RankingItem(Labelled):
    movement: float

class DescriptorAscent_RunsItem(TypedDict):
    alloy: str
    potential: NumberArray
    inputs: dict[str, NumberArray]

class DescriptorAscent(TypedDict):
    model: str
    potential_unit: str
    step: NumberArray
    ranking: list[DescriptorAscent_RankingItem]
    runs: list[DescriptorAscent_RunsItem]
    inputs: Columns

class ServiceConditions(TypedDict):
    free_chlorine_ppm: NotRequired[float]
    oxygen: NotRequired[Literal["aerated", "deaerated"]]
    crevice: NotRequired[Literal[0, 1]]
    biofilm: NotRequired[Literal[0, 1]]
    weld: NotRequired[Literal["none", "pickled", "heat_tint"]]

class Service(Conditions, ServiceConditions):
    water: NotRequired[str]

class AssessRequest(AlloyInput, Service, ModelChoice):
    pass

Verdict: TypeAlias = Literal["resistant", "marginal", "attack"]

class ServiceAssessment(TypedDict):
    verdict: Verdict | None
    mechanism: Literal["crevice", "pitting", "heat_tint", "uniform", None]
    margin_c: float | None
    max_temperature_c: float | None
    max_chloride_ppm: float | None
    ecorr_mv_sce: float | None
    cautions: list[str]
    verdict_reason: str

class Composition_ElementsItem(TypedDict):
    symbol: str
    weight_pct: float
    atomic_pct: float

class Composition(TypedDict):
    elements: list[Composition_ElementsItem]
    weight_text: str
    atomic_text: str
    material_class: AlloyClass

class Grade(TypedDict):
    name: str
    aliases: list[str]
    family: str
    composition: str
    source: str
    variant_of: str
    limits: str
    limits_checked: str

class Reading(Composition):
    basis: Basis
    grade: Grade | None
    notes: list[str]

class AssessResult(ServiceAssessment):
    alloy: Reading
    assumptions: list[str]

class Element(TypedDict):
    symbol: str
    name: str
    z: float
    atomic_weight: float
    row: float
    column: float

class DescriptorInfo(TypedDict):
    name: str
    label: str
    unit: str
    equation: str
    source: str

class Unit(TypedDict):
    id: str
    label: str

class Catalogue_Units(TypedDict):
    chloride: list[Unit]
    temperature: list[Unit]
    potential: list[Unit]

class ConditionsUsed(TypedDict):
    temperature_c: float
    chloride_m: float
    ph: float
    sulfate_m: NotRequired[float]
    nitrate_m: NotRequired[float]
    bromide_m: NotRequired[float]
    surface_grit: NotRequired[float]

class Catalogue_Limits(TypedDict):
    alloy_bytes: float
    bracket_depth: float
    text_bytes: float
    model_bytes: float
    lab_rows: float
    head_rows: float

class OutputInfo(Labelled):
    quantity: Literal["chloride", "temperature", "potential", None]
    kind: Literal["regression", "probability", "computed"]
    target: str | None
    column: str
    measured_column: str | None
    short_label: str
    resolution: float
    stem: str | None
    conditions: list[str]

class ConditionInfo(Labelled):
    quantity: Literal["chloride", "temperature", "potential", None]
    quantity_key: str | None
    default: float | None
    min: float
    max: float

class Catalogue(TypedDict):
    version: str
    elements: list[Element]
    grades: list[Grade]
    descriptors: list[DescriptorInfo]
    pren: DescriptorInfo
    density: DescriptorInfo
    units: Catalogue_Units
    defaults: ConditionsUsed
    classes: list[AlloyClass]
    limits: Catalogue_Limits
    texts: list[Labelled]
    outputs: list[OutputInfo]
    conditions: list[ConditionInfo]

class CheckOptions(ModelChoice):
    grade: NotRequired[str]
    min_pren: NotRequired[float]
    min_cpt_c: NotRequired[float]

class NamedSample(SampleInput):
    name: NotRequired[str]

class CompareRequest(Conditions, Scale):
    alloys: list[str | NamedSample]
    evidence: NotRequired[float]
    prices: NotRequired[Amounts]
    quantity: NotRequired[str]

Coverage: TypeAlias = Literal["inside", "edge", "outside"]

class Evidence(ConditionsUsed):
    id: str
    alloy: str
    distance: float
    is_similar: bool
    epit_mv_sce: float | None
    potential: float | None
    epit_is_lower_bound: bool
    phases: dict[str, bool | None]
    texts: dict[str, str]
    source: str
    citation: str
    doi: str
    summary: str
    value: float | None
    is_lower_bound: bool
    alloy_label: str
    material_class: AlloyClass
    is_upper_bound: bool

class ModelOutput(TypedDict):
    model: str
    model_id: str
    coverage: Coverage
    reason: str
    evidence: list[Evidence] | None
    version: str
    seed: float | None
    data_hash: str | None

class CorrosionEstimates(TypedDict):
    epit_pred_mv_sce: float | None
    epit_low_mv_sce: float | None
    epit_high_mv_sce: float | None
    erp_pred_mv_sce: NotRequired[float | None]
    erp_low_mv_sce: NotRequired[float | None]
    erp_high_mv_sce: NotRequired[float | None]
    cpt_pred_c: NotRequired[float | None]
    cpt_low_c: NotRequired[float | None]
    cpt_high_c: NotRequired[float | None]
    cpt_g48_pred_c: NotRequired[float | None]
    cpt_g48_low_c: NotRequired[float | None]
    cpt_g48_high_c: NotRequired[float | None]
    cct_g48_pred_c: NotRequired[float | None]
    cct_g48_low_c: NotRequired[float | None]
    cct_g48_high_c: NotRequired[float | None]

class PittingAnswer_Potential(TypedDict):
    unit: str
    value: float | None
    low: float | None
    high: float | None

class PittingAnswer_Lab(TypedDict):
    count: float
    shift_mv: float | None

class Estimate(TypedDict):
    unit: str
    value: float | None
    low: float | None
    high: float | None
    coverage: Coverage
    reason: str
    shift: float | None
    evidence: list[Evidence] | None

class PittingAnswer(ModelOutput, CorrosionEstimates):
    corrosion_regime: NotRequired[Literal["pitting", "no_pitting", "active", None]]
    assumptions: NotRequired[list[str]]
    potential: PittingAnswer_Potential
    lab: PittingAnswer_Lab | None
    outputs: dict[str, Estimate]

class PhaseAnswer(ModelOutput):
    probabilities: dict[str, float | None]

class PropertyAnswer(ModelOutput):
    name: str
    property_pred: float | None
    property_low: float | None
    property_high: float | None
    outputs: dict[str, Estimate]

class Assessment(TypedDict):
    alloy: Composition
    pitting: PittingAnswer
    phase: PhaseAnswer | None
    pren: float | None
    cost_usd_kg: float | None
    density_g_cm3: float | None
    property: NotRequired[PropertyAnswer]

class Comparison_RankingItem(Assessment):
    index: float
    name: str
    rank: float | None

class Comparison_PairsItem(TypedDict):
    first: float
    second: float
    difference_mv: float | None
    low_mv: float | None
    high_mv: float | None
    distinct: bool
    statement: str
    quantity: str
    difference: float
    low: float | None
    high: float | None

class Comparison(TypedDict):
    potential_unit: str
    conditions: ConditionsUsed
    ranking: list[Comparison_RankingItem]
    pairs: list[Comparison_PairsItem]
    quantity: Labelled
    columns: Columns

class CalculationInfo(TypedDict):
    database: str | None
    credit: str | None
    coverage: Literal["inside", "edge", "outside"]
    reason: str | None
    suspended: str
    cautions: list[str]

class EquilibriumDiagram_PhasesItem(TypedDict):
    phase_name: str
    min_c: float
    max_c: float
    solvus_c: float | None
    max_mole_fraction: float
    mole_fraction: NumberArray

class EquilibriumDiagram_AnnealingWindow(TypedDict):
    min_c: float
    max_c: float
    structure: str

class EquilibriumDiagram(CalculationInfo):
    temperature_c: NumberArray
    phases: list[EquilibriumDiagram_PhasesItem]
    liquidus_c: float | None
    solidus_c: float | None
    annealing_window: NotRequired[EquilibriumDiagram_AnnealingWindow]

class TrainingData(TypedDict):
    measurements: str | list[str]
    seed: NotRequired[float]
    epochs: NotRequired[float]

ModelKind: TypeAlias = Literal["simple", "process", "descriptor", "imc", "pitting", "phase", "regression"]

class EvaluateRequest(TrainingData):
    kind: NotRequired[ModelKind]
    model: NotRequired[str]
    settings: NotRequired[dict[str, Any]]
    folds: NotRequired[str]
    group_by: NotRequired[str]
    fold_count: NotRequired[float]
    repeats: NotRequired[float]
    protocol: NotRequired[Literal["cross-validation", "paper"]]
    drop_similar: NotRequired[bool]
    training_only: NotRequired[str | list[str]]
    target: NotRequired[str]
    features: NotRequired[list[str]]

Metrics: TypeAlias = dict[str, float | None]

Target: TypeAlias = Literal["pitting", "phase", "property"]

class Evaluation_FoldsItem(TypedDict):
    repeat: float
    fold: str
    model_id: str
    metrics: Metrics

class Evaluation(TypedDict):
    kind: ModelKind
    target: Target
    fold_count: float
    metrics: Metrics
    subsets: dict[str, Metrics]
    predictions: Columns
    repeats: float
    version: str
    seed: float
    data_hash: str
    folds: list[Evaluation_FoldsItem]
    fold_stddev: Metrics | None
    repeat_stddev: Metrics | None

class PartialSampleInput(AlloyOptions, Conditions):
    alloy: NotRequired[Alloy]

class ExplainRequest(SampleInput, Scale):
    reference: NotRequired[PartialSampleInput]
    quantity: NotRequired[str]

_ContributionBase = TypedDict("_ContributionBase", {"from": float | None})

class Contribution(Labelled, _ContributionBase):
    kind: Literal["element", "condition", "text", "class"]
    to: float | None
    contribution: float

class ExplainedSample(TypedDict):
    alloy: str
    conditions: ConditionsUsed
    value: float
    coverage: Coverage
    inputs: Columns

class Explanation(TypedDict):
    quantity: Labelled
    sample: ExplainedSample
    reference: ExplainedSample
    difference: float
    base: str | None
    contributions: list[Contribution]

class ExploreRequest(TypedDict):
    measurements: NotRequired[str]
    labels: NotRequired[bool]
    features: NotRequired[Literal["paper", "descriptors"]]
    alloy: NotRequired[str | Amounts]
    basis: NotRequired[Basis]
    balance: NotRequired[str]

class Exploration_ComponentsItem(TypedDict):
    explained: float
    loadings: NumberArray

class Exploration_ByElementCountItem(TypedDict):
    elements: float
    rows: float
    intermetallic: float
    share: float

class Exploration_Marked(TypedDict):
    alloy: str
    values: dict[str, float | None]

class Exploration(TypedDict):
    columns: Columns
    pair_columns: list[Labelled]
    features: list[Labelled]
    components: list[Exploration_ComponentsItem]
    by_element_count: list[Exploration_ByElementCountItem]
    marked: Exploration_Marked | None

class Working_PropertiesItem(TypedDict):
    label: str
    unit: str
    source: str
    values: list[float | None]

class Working_PairsItem(TypedDict):
    a: str
    b: str
    enthalpy_kj_mol: float | None

class Working(TypedDict):
    properties: list[Working_PropertiesItem]
    pairs: list[Working_PairsItem]

class Rule(TypedDict):
    name: str
    label: str
    verdict: str
    criterion: str
    thresholds: dict[str, float]

class Features(TypedDict):
    alloy: Reading
    descriptors: dict[str, float | None]
    pren: float | None
    density_g_cm3: float | None
    rules: list[Rule]
    notes: list[str]
    working: NotRequired[dict[str, Working]]

GridPointRequest: TypeAlias = dict[str, Any]

class GridPoint(TypedDict):
    alloy: str
    conditions: ConditionsUsed

class HeatStep(TypedDict):
    process: NotRequired[Literal["hold", "anneal", "solution_anneal", "age", "temper", "stress_relief", "sensitize"]]
    temperature_c: NotRequired[float | None]
    hours: NotRequired[float | None]
    cooling: NotRequired[Literal["unstated", "quench", "air", "furnace"]]
    cooling_c_per_min: NotRequired[float | None]

class ThermalHistory_PathsItem(TypedDict):
    step_index: float
    temperature_c: NumberArray
    hours: NumberArray

class ThermalHistory_ReactionsItem_ContoursItem(TypedDict):
    loss_c: float
    nose_hours: float
    temperature_c: NumberArray
    hours: NumberArray

class ThermalHistory_ReactionsItem(TypedDict):
    label: str
    cpt_loss_c: float
    is_stated: bool
    nose_c: float
    solvus_c: float
    contours: list[ThermalHistory_ReactionsItem_ContoursItem]

class ThermalHistory(TypedDict):
    text: str
    steps: list[HeatStep]
    notes: list[str]
    paths: list[ThermalHistory_PathsItem]
    cpt_loss_c: float | None
    reactions: list[ThermalHistory_ReactionsItem]

TextField: TypeAlias = Literal["test_method", "scan_rate", "heat_treatment", "comments", "microstructure", "solution"]

class KeywordsRequest(SampleInput, Scale):
    field: NotRequired[TextField]

class Keyword(TypedDict):
    word: str
    position: float
    length: float
    potential: float
    change_mv: float
    status: Literal["known", "unknown", "past_limit"]

class Keywords_FieldsItem(TypedDict):
    field: TextField
    text: str
    without: float
    words: list[Keyword]

class Keywords(TypedDict):
    model: str
    potential_unit: str
    max_words: float | None
    fields: list[Keywords_FieldsItem]
    inputs: Columns

class DatabaseSummary(TypedDict):
    name: str
    elements: list[str]
    phase_count: float
    parameter_count: float

class RowProblem(TypedDict):
    row: float
    message: str

class LineCounts(TypedDict):
    data: float
    blank: float
    title: float
    header: float
    units: float
    limits: float
    continuation: float
    summary: float
    note: float

class MeasurementsSummary(TypedDict):
    name: str
    rows: float
    pitting_rows: float
    phase_rows: float
    headers: list[str]
    skipped: float
    problems: list[RowProblem]
    line_counts: LineCounts
    notes: list[str]
    non_data_rows: list[RowProblem]
    unused_rows: NotRequired[list[RowProblem]]

class GridRequest(Scale):
    quantity: NotRequired[str]
    prices: NotRequired[Amounts]

_AxisBase = TypedDict("_AxisBase", {"from": NotRequired[float]})

class Axis(_AxisBase):
    variable: str
    to: NotRequired[float]
    steps: NotRequired[float]
    basis: NotRequired[Basis]
    log: NotRequired[bool]

class MapRequest(SampleInput, GridRequest):
    x: Axis
    y: Axis

class Grid(TypedDict):
    quantity: Labelled
    values: NumberArray
    coverage: NumberArray
    reason: str
    inputs: Columns

class AxisUsed(Labelled):
    log: bool
    values: NumberArray

class HeatMap(Grid):
    x: AxisUsed
    y: AxisUsed

class ColumnMeaning(TypedDict):
    key: str
    description: str

class TableLayout_ColumnsItem(ColumnMeaning):
    header: str
    note: str | None

class TableLayout(TypedDict):
    first_data_row: float
    columns: list[TableLayout_ColumnsItem]
    likely_balance: str | None
    choices: list[ColumnMeaning]
    problem: str | None
    line_counts: LineCounts
    line_kinds: StringArray
    notes: list[str]
    rows: NotRequired[list[list[str]]]

Objective: TypeAlias = str

class ElementBounds(TypedDict):
    min: NotRequired[float]
    max: NotRequired[float]

class OutputBounds(TypedDict):
    min: NotRequired[float]
    max: NotRequired[float]

Family: TypeAlias = Literal["start", "any", "austenitic", "duplex", "ferritic", "nickel"]

class OptimizeRequest(TypedDict):
    basis: NotRequired[Basis]
    balance: NotRequired[str]
    alloy: Alloy
    test_method: NotRequired[str]
    scan_rate: NotRequired[str]
    heat_treatment: NotRequired[str]
    comments: NotRequired[str]
    microstructure: NotRequired[str]
    solution: NotRequired[str]
    temperature_c: NotRequired[float]
    chloride_m: NotRequired[float]
    ph: NotRequired[float]
    sulfate_m: NotRequired[float]
    sulfate: NotRequired[Quantity]
    nitrate_m: NotRequired[float]
    nitrate: NotRequired[Quantity]
    bromide_m: NotRequired[float]
    bromide: NotRequired[Quantity]
    surface_grit: NotRequired[float | str]
    temperature: NotRequired[Quantity]
    chloride: NotRequired[Quantity]
    material_class: NotRequired[AlloyClass]
    feature_values: NotRequired[dict[str, float | str]]
    pitting_model: NotRequired[str]
    phase_model: NotRequired[str]
    lab: NotRequired[list[LabMeasurement] | str]
    property_model: NotRequired[str]
    potential_unit: NotRequired[str]
    evidence: NotRequired[float]
    free_chlorine_ppm: NotRequired[float]
    oxygen: NotRequired[Literal["aerated", "deaerated"]]
    crevice: NotRequired[Literal[0, 1]]
    biofilm: NotRequired[Literal[0, 1]]
    weld: NotRequired[Literal["none", "pickled", "heat_tint"]]
    water: NotRequired[str]
    objective: NotRequired[Objective]
    target: NotRequired[float]
    target_lower_bound: NotRequired[bool]
    bounds: NotRequired[dict[str, ElementBounds]]
    lock: NotRequired[list[str]]
    exclude: NotRequired[list[str]]
    admit: NotRequired[list[str]]
    base: NotRequired[str]
    max_elements: NotRequired[float]
    max_cost_usd_kg: NotRequired[float]
    max_density_g_cm3: NotRequired[float]
    max_intermetallic: NotRequired[float]
    prices: NotRequired[Amounts]
    unrestricted: NotRequired[bool]
    candidates: NotRequired[float]
    front: NotRequired[str]
    seed: NotRequired[float]
    minimize: NotRequired[bool]
    require: NotRequired[dict[str, OutputBounds]]
    family: NotRequired[Family]
    bounds_basis: NotRequired[Basis]
    min_elements: NotRequired[float]
    charge_g: NotRequired[float]
    single_phase: NotRequired[Literal["fcc", "bcc"]]
    resistant: NotRequired[bool]

LimitOrigin: TypeAlias = Literal["user", "territory", "practice", "start", "refining", "none"]

class AppliedLimits_ElementsItem(TypedDict):
    symbol: str
    start: float
    min: float
    max: float
    min_from: LimitOrigin
    max_from: LimitOrigin

class AppliedLimits(TypedDict):
    family: str
    base: str | None
    elements: list[AppliedLimits_ElementsItem]
    rules: list[str]

class FrontPoint(TypedDict):
    alloy: str
    potential: float | None
    low: float | None
    high: float | None
    cost_usd_kg: float | None
    p_intermetallic: float | None
    family: str
    performance: float
    axis_value: float
    performance_low: float | None
    performance_high: float | None

class Optimization_Start(Assessment):
    service: NotRequired[ServiceAssessment]

class SuggestedAnneal_PhasesItem(TypedDict):
    name: str
    mole_fraction: float

class SuggestedAnneal(TypedDict):
    temperature_c: float | None
    hours: float | None
    treatment: str | None
    phases: list[SuggestedAnneal_PhasesItem]
    phases_text: str
    extrapolated: bool
    credit: str | None
    reason: str

class Candidate(Assessment):
    family: str
    performance: float
    charge_g: NotRequired[Amounts]
    anneal: SuggestedAnneal
    service: NotRequired[ServiceAssessment]

class Optimization_Trajectory(Trajectory):
    alloys: StringArray
    performance: NumberArray
    inputs: Columns

class Optimization_Solver(TypedDict):
    status: Literal["converged", "infeasible", "iteration_limit"]
    iterations: float
    primal_residual: float
    dual_residual: float

class Optimization(TypedDict):
    potential_unit: str
    conditions: ConditionsUsed
    start: Optimization_Start
    candidates: list[Candidate]
    limits: AppliedLimits
    trajectory: Optimization_Trajectory
    front: list[FrontPoint] | None
    notes: list[str]
    performance: Labelled
    front_quantity: NotRequired[Labelled]
    columns: Columns
    front_columns: NotRequired[Columns]
    solver: Optimization_Solver
    assumptions: NotRequired[list[str]]

class Prediction(TypedDict):
    alloy: Reading
    conditions: ConditionsUsed
    pitting: PittingAnswer | None
    phase: PhaseAnswer | None
    reading_note: NotRequired[str]
    property: NotRequired[PropertyAnswer]

InputMatrix: TypeAlias = NDArray[np.float64]

class ArrayRequest(Conditions, ModelChoice):
    columns: list[str]
    matrix: InputMatrix
    basis: NotRequired[Basis]
    balance: NotRequired[str]
    potential_unit: NotRequired[str]
    detail: NotRequired[Literal["full", "value"]]

class Prices_PricesItem(TypedDict):
    symbol: str
    usd_kg: float
    form: str

class Prices(TypedDict):
    date: str
    note: str
    prices: list[Prices_PricesItem]

class SearchTrial(TypedDict):
    activations: str
    optimizer: str
    schedule: str
    rate: float
    epochs: float
    validation_accuracy: float
    validation_loss: float

class SelectRequest(Service, Scale):
    alloys: NotRequired[list[str | NamedSample]]
    principal_only: NotRequired[bool]
    prices: NotRequired[Amounts]
    details: NotRequired[bool]

class SelectionDetails_Limits(TypedDict):
    chloride_ppm: NumberArray
    crevice_c: NumberArray
    pitting_c: NumberArray

class SelectionDetails_Potentials(TypedDict):
    corrosion: float
    service_limit: float
    repassivation: float
    pitting: float
    is_transpassive: bool

class SelectionDetails(ServiceAssessment):
    name: str
    index: float
    cost_usd_kg: float
    limits: NotRequired[SelectionDetails_Limits]
    cpt_c: NotRequired[float]
    potentials: NotRequired[SelectionDetails_Potentials]

class Selection(TypedDict):
    columns: Columns
    assumptions: list[str]
    temperature_c: float
    chloride_ppm: float
    model_id: str
    details: NotRequired[list[SelectionDetails]]

class WaterPreset(TypedDict):
    name: str
    label: str
    temperature_c: float
    chloride_ppm: float
    ph: float
    sulfate_ppm: float
    free_chlorine_ppm: float
    oxygen: Literal["aerated", "deaerated"]
    biofilm: Literal[0, 1]

class ServiceRules_ReferenceGradesItem(TypedDict):
    grade: str
    chloride_limit_ppm: float
    source: str

class ServiceRules_RulesItem(TypedDict):
    name: str
    value: float
    unit: str
    statement: str
    source: str

class ServiceRules(TypedDict):
    waters: list[WaterPreset]
    reference_grades: list[ServiceRules_ReferenceGradesItem]
    rules: list[ServiceRules_RulesItem]

ByteArray: TypeAlias = bytes

InputBytes: TypeAlias = bytes

Rows: TypeAlias = Sequence[Sequence[str]]

class Empty(TypedDict):
    pass

ErrorCode: TypeAlias = Literal["input", "limit", "model", "memory", "cancelled"]

class Suggestion(TypedDict):
    kind: Literal["balance", "spelling", "sweep"]
    text: str | None
    balance: str | None

class ErrorInfo(TypedDict):
    code: ErrorCode
    message: str
    field: str | None
    position: float | None
    length: float | None
    suggestion: Suggestion | None

class Progress(TypedDict):
    stage: str
    done: float
    total: float
    values: NumberArray

class ModelSummary(TypedDict):
    name: str
    kind: ModelKind
    target: Target
    id: str
    property: NotRequired[str]

class ModelInfo(ModelSummary):
    parameters: float
    reads_words: bool
    history: list[list[Any]]
    header: dict[str, Any]

class TrainingOptions(TrainingData):
    kind: ModelKind
    settings: NotRequired[dict[str, Any]]
    target: NotRequired[str]
    features: NotRequired[list[str]]

Phase: TypeAlias = Literal["intermetallic", "solid_solution", "amorphous", "fcc", "bcc", "hcp", "b2", "l12", "sigma", "laves", "single_fcc", "single_bcc"]

class PredictRequest(SampleInput, ModelChoice):
    potential_unit: NotRequired[str]
    evidence: NotRequired[float]

class TableOptions(TypedDict):
    rows: Rows
    basis: NotRequired[Basis]
    balance: NotRequired[str]
    decimal_mark: NotRequired[Literal[".", ","]]
    overrides: NotRequired[list[str]]

class RowResults_JoinedItem(TypedDict):
    name: str
    input: float
    result: float

class RowResults(TypedDict):
    count: float
    failed: float
    lab_count: NotRequired[float]
    empty_rows: list[float]
    joined: NotRequired[list[RowResults_JoinedItem]]
    columns: Columns
    noted: NotRequired[float]
    notes: NotRequired[list[str]]
    aligned_rows: NotRequired[NumberArray]
    aligned_cells: NotRequired[StringArray]

LineKind: TypeAlias = Literal["data", "blank", "title", "header", "units", "limits", "continuation", "summary", "note"]

class RowRange(TypedDict):
    rows: Rows
    first_row: NotRequired[float]

class EquilibriumOptions(TypedDict):
    temperature_c: NotRequired[float | str]
    database: NotRequired[str]
    suspend: NotRequired[str | list[str]]

class SweepRequest(SampleInput, GridRequest):
    x: NotRequired[Axis]

class Sweep(Grid):
    x: AxisUsed
    low: NumberArray
    high: NumberArray
    alloys: StringArray

class TernaryRequest(PartialSampleInput, GridRequest):
    corners: list[str]
    steps: NotRequired[float]
    corner_basis: NotRequired[Basis]

class Ternary(Grid):
    corners: list[str]
    unit: str
    share: float
    steps: float
    a: NumberArray
    b: NumberArray
    c: NumberArray

class AssessRows_Keywords(TypedDict):
    test_method: NotRequired[str]
    scan_rate: NotRequired[str]
    heat_treatment: NotRequired[str]
    comments: NotRequired[str]
    microstructure: NotRequired[str]
    solution: NotRequired[str]
    temperature_c: NotRequired[float]
    chloride_m: NotRequired[float]
    ph: NotRequired[float]
    sulfate_m: NotRequired[float]
    sulfate: NotRequired[Quantity]
    nitrate_m: NotRequired[float]
    nitrate: NotRequired[Quantity]
    bromide_m: NotRequired[float]
    bromide: NotRequired[Quantity]
    surface_grit: NotRequired[float | str]
    temperature: NotRequired[Quantity]
    chloride: NotRequired[Quantity]
    material_class: NotRequired[AlloyClass]
    feature_values: NotRequired[dict[str, float | str]]
    free_chlorine_ppm: NotRequired[float]
    oxygen: NotRequired[Literal["aerated", "deaerated"]]
    crevice: NotRequired[Literal[0, 1]]
    biofilm: NotRequired[Literal[0, 1]]
    weld: NotRequired[Literal["none", "pickled", "heat_tint"]]
    water: NotRequired[str]
    pitting_model: NotRequired[str]
    phase_model: NotRequired[str]
    property_model: NotRequired[str]

class AssessRows_Request(Service, ModelChoice, RowRange):
    pass

class Check_Request(CheckOptions):
    certificate: str

class Check_Result(TypedDict):
    columns: Columns

class CheckRows_Keywords(TypedDict):
    pitting_model: NotRequired[str]
    phase_model: NotRequired[str]
    property_model: NotRequired[str]
    grade: NotRequired[str]
    min_pren: NotRequired[float]
    min_cpt_c: NotRequired[float]

class CheckRows_Request(CheckOptions, RowRange):
    pass

_Convert_RequestBase = TypedDict("_Convert_RequestBase", {"from": str})

class Convert_Request(_Convert_RequestBase):
    values: list[float]
    to: str
    condition: NotRequired[str]

class Convert_Result(TypedDict):
    values: NumberArray

class Equilibrium_Request(AlloyInput, EquilibriumOptions):
    pass

class Equilibrium_Result(CalculationInfo):
    columns: Columns

class EquilibriumDiagram_Request(AlloyInput, EquilibriumOptions):
    pass

class EquilibriumRows_Keywords(TypedDict):
    temperature_c: NotRequired[float | str]
    suspend: NotRequired[str | list[str]]

class EquilibriumRows_Request(EquilibriumOptions, RowRange):
    pass

class EquilibriumRows_Result(RowResults):
    row_indices: NumberArray
    credits: list[str]

class Evaluate_Keywords(TypedDict):
    seed: NotRequired[float]
    epochs: NotRequired[float]
    settings: NotRequired[dict[str, Any]]
    folds: NotRequired[str]
    group_by: NotRequired[str]
    fold_count: NotRequired[float]
    repeats: NotRequired[float]
    protocol: NotRequired[Literal["cross-validation", "paper"]]
    drop_similar: NotRequired[bool]
    target: NotRequired[str]
    features: NotRequired[list[str]]

class Featurize_Request(AlloyInput):
    working: NotRequired[bool]

class GridSamples_Result(TypedDict):
    columns: Columns

class HeatTreatment_Request(AlloyOptions, Conditions):
    alloy: NotRequired[Alloy]
    steps: NotRequired[list[HeatStep]]

class ListMeasurements_Request(TypedDict):
    name: str
    labels: NotRequired[bool]
    descriptors: NotRequired[bool]

class ListMeasurements_Result(TypedDict):
    columns: Columns

class ListModels_Result(TypedDict):
    models: list[ModelSummary]

class LoadDatabase_Request(TypedDict):
    bytes: InputBytes
    name: str

class LoadLab_Request(TypedDict):
    name: str
    lab: list[LabMeasurement]

class LoadMeasurements_Request(TableOptions):
    name: str
    skip_bad_rows: NotRequired[bool]
    is_lab: NotRequired[bool]
    pitting_model: NotRequired[str]

class LoadModel_Request(TypedDict):
    bytes: InputBytes
    name: NotRequired[str]

class ModelInfo_Request(TypedDict):
    name: str

class OpenTable_Request(TableOptions):
    alloy_only: NotRequired[bool]
    omit_choices: NotRequired[bool]

class Optimize_Keywords(TypedDict):
    basis: NotRequired[Basis]
    balance: NotRequired[str]
    test_method: NotRequired[str]
    scan_rate: NotRequired[str]
    heat_treatment: NotRequired[str]
    comments: NotRequired[str]
    microstructure: NotRequired[str]
    solution: NotRequired[str]
    temperature_c: NotRequired[float]
    chloride_m: NotRequired[float]
    ph: NotRequired[float]
    sulfate_m: NotRequired[float]
    sulfate: NotRequired[Quantity]
    nitrate_m: NotRequired[float]
    nitrate: NotRequired[Quantity]
    bromide_m: NotRequired[float]
    bromide: NotRequired[Quantity]
    surface_grit: NotRequired[float | str]
    temperature: NotRequired[Quantity]
    chloride: NotRequired[Quantity]
    material_class: NotRequired[AlloyClass]
    feature_values: NotRequired[dict[str, float | str]]
    pitting_model: NotRequired[str]
    phase_model: NotRequired[str]
    property_model: NotRequired[str]
    potential_unit: NotRequired[str]
    evidence: NotRequired[float]
    free_chlorine_ppm: NotRequired[float]
    oxygen: NotRequired[Literal["aerated", "deaerated"]]
    crevice: NotRequired[Literal[0, 1]]
    biofilm: NotRequired[Literal[0, 1]]
    weld: NotRequired[Literal["none", "pickled", "heat_tint"]]
    water: NotRequired[str]
    objective: NotRequired[Objective]
    target: NotRequired[float]
    target_lower_bound: NotRequired[bool]
    bounds: NotRequired[dict[str, ElementBounds]]
    lock: NotRequired[list[str]]
    exclude: NotRequired[list[str]]
    admit: NotRequired[list[str]]
    base: NotRequired[str]
    max_elements: NotRequired[float]
    max_cost_usd_kg: NotRequired[float]
    max_density_g_cm3: NotRequired[float]
    max_intermetallic: NotRequired[float]
    prices: NotRequired[Amounts]
    unrestricted: NotRequired[bool]
    candidates: NotRequired[float]
    front: NotRequired[str]
    seed: NotRequired[float]
    minimize: NotRequired[bool]
    require: NotRequired[dict[str, OutputBounds]]
    family: NotRequired[Family]
    bounds_basis: NotRequired[Basis]
    min_elements: NotRequired[float]
    charge_g: NotRequired[float]
    single_phase: NotRequired[Literal["fcc", "bcc"]]
    resistant: NotRequired[bool]

class PredictArray_Result(TypedDict):
    columns: Columns

class PredictRows_Keywords(TypedDict):
    test_method: NotRequired[str]
    scan_rate: NotRequired[str]
    heat_treatment: NotRequired[str]
    comments: NotRequired[str]
    microstructure: NotRequired[str]
    solution: NotRequired[str]
    temperature_c: NotRequired[float]
    chloride_m: NotRequired[float]
    ph: NotRequired[float]
    sulfate_m: NotRequired[float]
    sulfate: NotRequired[Quantity]
    nitrate_m: NotRequired[float]
    nitrate: NotRequired[Quantity]
    bromide_m: NotRequired[float]
    bromide: NotRequired[Quantity]
    surface_grit: NotRequired[float | str]
    temperature: NotRequired[Quantity]
    chloride: NotRequired[Quantity]
    material_class: NotRequired[AlloyClass]
    feature_values: NotRequired[dict[str, float | str]]
    pitting_model: NotRequired[str]
    phase_model: NotRequired[str]
    property_model: NotRequired[str]
    potential_unit: NotRequired[str]
    evidence: NotRequired[float]

class PredictRows_Request(RowRange, Conditions, ModelChoice):
    potential_unit: NotRequired[str]
    evidence: NotRequired[float]

class Quantities_Request(TypedDict):
    potential_unit: NotRequired[str]

class Quantities_Result(TypedDict):
    quantities: list[Labelled]

class SaveModel_Request(TypedDict):
    name: str

class SaveModel_Result(TypedDict):
    bytes: ByteArray

class Search_Result(TypedDict):
    trials: list[SearchTrial]

class Select_Keywords(TypedDict):
    test_method: NotRequired[str]
    scan_rate: NotRequired[str]
    heat_treatment: NotRequired[str]
    comments: NotRequired[str]
    microstructure: NotRequired[str]
    solution: NotRequired[str]
    temperature_c: NotRequired[float]
    chloride_m: NotRequired[float]
    ph: NotRequired[float]
    sulfate_m: NotRequired[float]
    sulfate: NotRequired[Quantity]
    nitrate_m: NotRequired[float]
    nitrate: NotRequired[Quantity]
    bromide_m: NotRequired[float]
    bromide: NotRequired[Quantity]
    surface_grit: NotRequired[float | str]
    temperature: NotRequired[Quantity]
    chloride: NotRequired[Quantity]
    material_class: NotRequired[AlloyClass]
    feature_values: NotRequired[dict[str, float | str]]
    free_chlorine_ppm: NotRequired[float]
    oxygen: NotRequired[Literal["aerated", "deaerated"]]
    crevice: NotRequired[Literal[0, 1]]
    biofilm: NotRequired[Literal[0, 1]]
    weld: NotRequired[Literal["none", "pickled", "heat_tint"]]
    water: NotRequired[str]
    pitting_model: NotRequired[str]
    phase_model: NotRequired[str]
    property_model: NotRequired[str]
    potential_unit: NotRequired[str]
    alloys: NotRequired[list[str | NamedSample]]
    principal_only: NotRequired[bool]
    prices: NotRequired[Amounts]
    details: NotRequired[bool]

class SplitTable_Request(TypedDict):
    bytes: InputBytes
    max_rows: NotRequired[float]

class SplitTable_Result(TypedDict):
    separator: str
    packed_rows: ByteArray

class TableSeparator_Request(TypedDict):
    bytes: InputBytes

class TableSeparator_Result(TypedDict):
    separator: str

class Train_Keywords(TypedDict):
    seed: NotRequired[float]
    epochs: NotRequired[float]
    settings: NotRequired[dict[str, Any]]
    target: NotRequired[str]
    features: NotRequired[list[str]]

class Train_Request(TrainingOptions):
    name: NotRequired[str]
    validation: NotRequired[str]

class UnloadMeasurements_Request(TypedDict):
    name: str

class UnloadModel_Request(TypedDict):
    name: str

OnProgress: TypeAlias = Callable[[Progress], object]

class Operations:
    @overload
    def call(self, operation: Literal["ascend"], request: AscentRequest, progress: OnProgress | None = None) -> Ascent: ...
    @overload
    def call(self, operation: Literal["ascend_descriptors"], request: DescriptorAscentRequest, progress: OnProgress | None = None) -> DescriptorAscent: ...
    @overload
    def call(self, operation: Literal["assess"], request: AssessRequest, progress: OnProgress | None = None) -> AssessResult: ...
    @overload
    def call(self, operation: Literal["assess_rows"], request: AssessRows_Request, progress: OnProgress | None = None) -> RowResults: ...
    @overload
    def call(self, operation: Literal["catalogue"], request: Empty, progress: OnProgress | None = None) -> Catalogue: ...
    @overload
    def call(self, operation: Literal["check"], request: Check_Request, progress: OnProgress | None = None) -> Check_Result: ...
    @overload
    def call(self, operation: Literal["check_rows"], request: CheckRows_Request, progress: OnProgress | None = None) -> RowResults: ...
    @overload
    def call(self, operation: Literal["compare"], request: CompareRequest, progress: OnProgress | None = None) -> Comparison: ...
    @overload
    def call(self, operation: Literal["convert"], request: Convert_Request, progress: OnProgress | None = None) -> Convert_Result: ...
    @overload
    def call(self, operation: Literal["equilibrium"], request: Equilibrium_Request, progress: OnProgress | None = None) -> Equilibrium_Result: ...
    @overload
    def call(self, operation: Literal["equilibrium_diagram"], request: EquilibriumDiagram_Request, progress: OnProgress | None = None) -> EquilibriumDiagram: ...
    @overload
    def call(self, operation: Literal["equilibrium_rows"], request: EquilibriumRows_Request, progress: OnProgress | None = None) -> EquilibriumRows_Result: ...
    @overload
    def call(self, operation: Literal["evaluate"], request: EvaluateRequest, progress: OnProgress | None = None) -> Evaluation: ...
    @overload
    def call(self, operation: Literal["explain"], request: ExplainRequest, progress: OnProgress | None = None) -> Explanation: ...
    @overload
    def call(self, operation: Literal["explore"], request: ExploreRequest, progress: OnProgress | None = None) -> Exploration: ...
    @overload
    def call(self, operation: Literal["featurize"], request: Featurize_Request, progress: OnProgress | None = None) -> Features: ...
    @overload
    def call(self, operation: Literal["featurize_rows"], request: RowRange, progress: OnProgress | None = None) -> RowResults: ...
    @overload
    def call(self, operation: Literal["grid_point"], request: GridPointRequest, progress: OnProgress | None = None) -> GridPoint: ...
    @overload
    def call(self, operation: Literal["grid_samples"], request: SweepRequest | MapRequest | TernaryRequest, progress: OnProgress | None = None) -> GridSamples_Result: ...
    @overload
    def call(self, operation: Literal["heat_treatment"], request: HeatTreatment_Request, progress: OnProgress | None = None) -> ThermalHistory: ...
    @overload
    def call(self, operation: Literal["keywords"], request: KeywordsRequest, progress: OnProgress | None = None) -> Keywords: ...
    @overload
    def call(self, operation: Literal["list_measurements"], request: ListMeasurements_Request, progress: OnProgress | None = None) -> ListMeasurements_Result: ...
    @overload
    def call(self, operation: Literal["list_models"], request: Empty, progress: OnProgress | None = None) -> ListModels_Result: ...
    @overload
    def call(self, operation: Literal["load_database"], request: LoadDatabase_Request, progress: OnProgress | None = None) -> DatabaseSummary: ...
    @overload
    def call(self, operation: Literal["load_lab"], request: LoadLab_Request, progress: OnProgress | None = None) -> Empty: ...
    @overload
    def call(self, operation: Literal["load_measurements"], request: LoadMeasurements_Request, progress: OnProgress | None = None) -> MeasurementsSummary: ...
    @overload
    def call(self, operation: Literal["load_model"], request: LoadModel_Request, progress: OnProgress | None = None) -> ModelSummary: ...
    @overload
    def call(self, operation: Literal["map"], request: MapRequest, progress: OnProgress | None = None) -> HeatMap: ...
    @overload
    def call(self, operation: Literal["model_info"], request: ModelInfo_Request, progress: OnProgress | None = None) -> ModelInfo: ...
    @overload
    def call(self, operation: Literal["open_table"], request: OpenTable_Request, progress: OnProgress | None = None) -> TableLayout: ...
    @overload
    def call(self, operation: Literal["optimize"], request: OptimizeRequest, progress: OnProgress | None = None) -> Optimization: ...
    @overload
    def call(self, operation: Literal["predict"], request: PredictRequest, progress: OnProgress | None = None) -> Prediction: ...
    @overload
    def call(self, operation: Literal["predict_array"], request: ArrayRequest, progress: OnProgress | None = None) -> PredictArray_Result: ...
    @overload
    def call(self, operation: Literal["predict_rows"], request: PredictRows_Request, progress: OnProgress | None = None) -> RowResults: ...
    @overload
    def call(self, operation: Literal["prices"], request: Empty, progress: OnProgress | None = None) -> Prices: ...
    @overload
    def call(self, operation: Literal["quantities"], request: Quantities_Request, progress: OnProgress | None = None) -> Quantities_Result: ...
    @overload
    def call(self, operation: Literal["read_alloy"], request: AlloyInput, progress: OnProgress | None = None) -> Reading: ...
    @overload
    def call(self, operation: Literal["save_model"], request: SaveModel_Request, progress: OnProgress | None = None) -> SaveModel_Result: ...
    @overload
    def call(self, operation: Literal["search"], request: TrainingData, progress: OnProgress | None = None) -> Search_Result: ...
    @overload
    def call(self, operation: Literal["select"], request: SelectRequest, progress: OnProgress | None = None) -> Selection: ...
    @overload
    def call(self, operation: Literal["service_rules"], request: Empty, progress: OnProgress | None = None) -> ServiceRules: ...
    @overload
    def call(self, operation: Literal["split_table"], request: SplitTable_Request, progress: OnProgress | None = None) -> SplitTable_Result: ...
    @overload
    def call(self, operation: Literal["sweep"], request: SweepRequest, progress: OnProgress | None = None) -> Sweep: ...
    @overload
    def call(self, operation: Literal["table_separator"], request: TableSeparator_Request, progress: OnProgress | None = None) -> TableSeparator_Result: ...
    @overload
    def call(self, operation: Literal["ternary"], request: TernaryRequest, progress: OnProgress | None = None) -> Ternary: ...
    @overload
    def call(self, operation: Literal["train"], request: Train_Request, progress: OnProgress | None = None) -> ModelInfo: ...
    @overload
    def call(self, operation: Literal["unload_measurements"], request: UnloadMeasurements_Request, progress: OnProgress | None = None) -> Empty: ...
    @overload
    def call(self, operation: Literal["unload_model"], request: UnloadModel_Request, progress: OnProgress | None = None) -> Empty: ...
    def call(self, operation: str, request: Any, progress: OnProgress | None = None) -> Any:
        return self.call_untyped(operation, request, progress)

    def call_untyped(self, operation: str, request: Any, progress: OnProgress | None = None) -> Any:
        raise NotImplementedError
