/** Several alloys with their predictions, as a table and as a chart. */
import type { JSX } from "preact";
import type { Assessment, Candidate, Estimate, OutputInfo } from "../../../wasm/types.ts";
import { createQuantityAxis, INTERVAL_LABEL } from "../../charts/axes.ts";
import type { Chart } from "../../charts/chart.ts";
import { createIntervalChart } from "../../charts/rows.ts";
import { findOutput, getCatalogue, listOutputs } from "../../engine/catalogue.ts";
import { openInPredict } from "../../state/inputs.ts";
import type { PredictionInput } from "../../state/prediction-input.ts";
import {
  formatFixed,
  formatInterval,
  formatPercent,
  formatPrediction,
  formatSentence,
  formatSignificant,
} from "../../ui/format.ts";
import { Table } from "../../ui/layout.tsx";
import { DomainBadge } from "../../ui/status.tsx";
import "./shared.css";

export interface NamedAssessment extends Assessment, Partial<Omit<Candidate, keyof Assessment>> {
  name: string;
  /** The input that gives this row's numbers. */
  input: PredictionInput;
}

type OutputEstimate = Partial<Pick<Estimate, "value" | "low" | "high">>;

/** Empty for an output that the assessment does not hold. A potential is in the requested unit. */
export function getOutputEstimate(row: Assessment, name: string): OutputEstimate {
  const output = findOutput(name);
  if (!output?.target) return { value: Reflect.get(row, name) };
  const prediction = Reflect.get(row, output.target);
  if (output.kind === "regression") return prediction?.outputs[name] ?? {};
  return { value: prediction?.probabilities[output.measured_column ?? ""] };
}

interface Column {
  label: string;
  title?: string;
  unit?: string;
  value(row: Assessment): number | null | undefined;
  format(row: Assessment): string;
}

const COMPUTED_COLUMNS: Record<string, { label: string; decimals: number }> = {
  pren: { label: "PREN", decimals: 1 },
  cost_usd_kg: { label: "Cost", decimals: 2 },
  density_g_cm3: { label: "Density", decimals: 2 },
};

const REGIME_LABELS: Record<string, string> = { no_pitting: "does not pit", active: "not passive" };

/** "epit" gives "Epit", and "cpt_g48" gives "CPT G48". */
const formatStem = (stem: string): string =>
  stem.startsWith("e") ? `E${stem.slice(1)}` : stem.toUpperCase().replace("_", " ");

function createColumn(output: OutputInfo, potentialUnit: string): Column {
  const { name, short_label, quantity, stem } = output;
  const isBuiltIn = output.target === "pitting";
  const value = (row: Assessment): number | null | undefined => getOutputEstimate(row, name).value;
  const { label = short_label, decimals } = COMPUTED_COLUMNS[name] ?? {};
  return {
    label: isBuiltIn && stem ? formatStem(stem) : label,
    title: output.label,
    unit: quantity === "potential" ? potentialUnit : output.unit || undefined,
    value,
    format(row) {
      const regime =
        name === "potential" ? REGIME_LABELS[row.pitting.corrosion_regime ?? ""] : undefined;
      return (
        regime ??
        (decimals ? formatFixed(value(row), decimals) : formatPrediction(name, value(row)))
      );
    },
  };
}

function createIntervalColumn({ name }: OutputInfo, { unit }: Column): Column {
  return {
    label: INTERVAL_LABEL,
    unit,
    value: (row) => getOutputEstimate(row, name).low,
    format(row) {
      const { low, high } = getOutputEstimate(row, name);
      const isCeiling = name === "potential" && row.pitting.corrosion_regime === "no_pitting";
      return formatInterval(isCeiling ? null : low, high, name);
    },
  };
}

/** `quantity` with its interval, then each other output that is no probability and has a value. */
function listColumns(rows: Assessment[], potentialUnit: string, quantity: string): Column[] {
  const selected = getCatalogue().outputs.filter(({ name }) => name === quantity);
  const others = getCatalogue().outputs.filter(
    ({ name, kind }) => name !== quantity && kind !== "probability",
  );
  return [
    ...selected.flatMap((output) => {
      const column = createColumn(output, potentialUnit);
      return [{ ...column, label: output.short_label }, createIntervalColumn(output, column)];
    }),
    ...others.map((output) => createColumn(output, potentialUnit)),
  ].filter(({ value }) => rows.some((row) => Number.isFinite(value(row))));
}

/** Probabilities below this are omitted from a row's list of phases. */
const MIN_LISTED_PROBABILITY = 0.05;

const formatAtomicAmounts = ({ alloy }: Assessment): string =>
  `${alloy.elements.map(({ symbol, atomic_pct }) => `${symbol} ${formatSignificant(atomic_pct)}`).join(", ")} at%`;

function formatPhases(row: Assessment): string {
  const phases = listOutputs("probability").flatMap(({ name, short_label }) => {
    const probability = getOutputEstimate(row, name).value ?? Number.NaN;
    const isListed = probability >= (name === "p_intermetallic" ? 0 : MIN_LISTED_PROBABILITY);
    return isListed ? `${short_label} ${formatPercent(probability)}` : [];
  });
  return phases.join(" · ");
}

const getCellClass = (value: number | null | undefined): string =>
  Number.isFinite(value) ? "num" : "num missing";

function Heading({ label, title, unit }: Column): JSX.Element {
  return (
    <th class="num" scope="col" title={title}>
      {label} {unit && <span class="heading-unit">{unit}</span>}
    </th>
  );
}

function AlloyRows({
  row,
  columns,
  quantity,
}: {
  row: NamedAssessment;
  columns: Column[];
  quantity: string;
}): JSX.Element {
  // The first column may be extrapolated where the pitting potential is not.
  const ranked = row.pitting.outputs[quantity];
  const { coverage, reason } = ranked?.coverage === "edge" ? ranked : row.pitting;
  const phases = formatPhases(row);
  return (
    <tbody>
      <tr>
        <th scope="row" class="full-row">
          <button
            type="button"
            class="link-button"
            title="Open in Predict"
            onClick={() => openInPredict(row.input)}
          >
            {row.name}
          </button>
        </th>
        {columns.map(({ label, unit, value, format }, index) => (
          <td
            key={label}
            class={getCellClass(value(row))}
            data-label={`${label}:`}
            data-unit={/\d/.test(format(row)) ? unit : undefined}
          >
            {index === 0 ? <strong>{format(row)}</strong> : format(row)}
          </td>
        ))}
      </tr>
      <tr>
        <td colSpan={columns.length + 1} class="note full-row">
          <p>
            {row.family && `${formatSentence(row.family)} `}
            {row.alloy.weight_text}
          </p>
          {row.service?.verdict && (
            <p>
              <strong>{formatSentence(row.service.verdict)}</strong> Margin{" "}
              {formatFixed(row.service.margin_c)} °C.
            </p>
          )}
          {phases && <p>{formatAtomicAmounts(row)}</p>}
          {phases && <p>{phases}</p>}
          {coverage !== "inside" && (
            <p>
              <DomainBadge coverage={coverage} /> {formatSentence(reason)}
            </p>
          )}
        </td>
      </tr>
    </tbody>
  );
}

interface Props {
  label: string;
  rows: NamedAssessment[];
  /** The text of the potentials' unit. */
  unit: string;
  /** The name of the output to show first. */
  quantity?: string;
}

export function AssessmentTable({ label, rows, unit, quantity = "potential" }: Props): JSX.Element {
  const columns = listColumns(rows, unit, quantity);
  return (
    <div class="assessments">
      <Table label={label} stacked>
        <thead>
          <tr>
            <th scope="col">Alloy</th>
            {columns.map((column) => (
              <Heading key={column.label} {...column} />
            ))}
          </tr>
        </thead>
        {rows.map((row, index) => (
          <AlloyRows key={index} row={row} columns={columns} quantity={quantity} />
        ))}
      </Table>
    </div>
  );
}

/** Shows the pitting potential if `quantity` is not a regression output. */
export function createAssessmentChart(
  title: string,
  rows: NamedAssessment[],
  potentialUnit: string,
  quantity = "potential",
): Chart {
  const output = findOutput(findOutput(quantity)?.kind === "regression" ? quantity : "potential");
  const name = output?.name ?? quantity;
  const unit = output?.quantity === "potential" ? potentialUnit : (output?.unit ?? "");
  return createIntervalChart({
    title,
    description: `${output?.label} of each alloy with its interval, as in the table.`,
    axis: {
      ...createQuantityAxis({ name, unit }),
      digits: undefined,
      resolution: output?.resolution,
    },
    intervalName: INTERVAL_LABEL,
    rows: rows.map((row) => {
      const { value, low, high } = getOutputEstimate(row, name);
      return {
        name: row.name,
        note: row.alloy.weight_text,
        value: value ?? Number.NaN,
        low: low ?? Number.NaN,
        high: high ?? Number.NaN,
        getInput: () => row.input,
      };
    }),
  });
}
