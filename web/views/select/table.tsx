/** The ranked table of verdicts, and the sentence that sums it up. */
import type { JSX } from "preact";
import type { Selection, Verdict } from "../../../wasm/types.ts";
import { getRecord } from "../../state/prediction-input.ts";
import { formatFixed, formatSentence, formatSigned } from "../../ui/format.ts";
import { Table } from "../../ui/layout.tsx";
import "./select.css";

/** One row of a selection's columns. */
export interface SelectionRow {
  grade: string;
  family: string;
  verdict: Verdict | "";
  mechanism: string;
  margin_c: number;
  max_temperature_c: number;
  max_chloride_ppm: number;
  cost_usd_kg: number;
  cautions: string;
  verdict_reason: string;
}

export function listRows({ columns }: Selection): SelectionRow[] {
  return Array.from(
    { length: columns.grade?.length ?? 0 },
    (_, row) => getRecord(columns, row) as unknown as SelectionRow,
  );
}

const VERDICT_LABELS = {
  resistant: "Resistant",
  marginal: "Marginal",
  attack: "Attack",
  "": "No verdict",
};
const MECHANISM_LABELS: Record<string, string> = {
  crevice: "Crevices",
  pitting: "Pitting",
  heat_tint: "Heat tint",
  uniform: "Acid",
};

export function VerdictBadge({ verdict }: Pick<SelectionRow, "verdict">): JSX.Element {
  return <span class={`badge verdict ${verdict}`}>{VERDICT_LABELS[verdict]}</span>;
}

/** A limit is rounded down, so that the printed value is itself resistant. */
export const formatMaxTemperature = (celsius: number): string =>
  Number.isNaN(celsius) ? "none" : formatFixed(Math.floor(celsius));

export function formatMaxChloride(ppm: number): string {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(ppm)) - 1);
  return ppm < 1 ? "none" : (Math.floor(ppm / step + 1e-3) * step).toLocaleString("en-GB");
}

export function Recommendation({ rows }: { rows: SelectionRow[] }): JSX.Element {
  const [best] = rows;
  if (best?.verdict !== "resistant")
    return (
      <p class="message warning" role="status">
        None of these alloys is resistant in this service.
      </p>
    );
  const alternatives = rows
    .filter((row) => row.verdict === "resistant" && row.family && row.family !== best.family)
    .filter(
      (row, index, resistant) =>
        index === resistant.findIndex(({ family }) => family === row.family),
    )
    .slice(0, 3);
  return (
    <div class="recommendation" role="status">
      <p>
        Cheapest resistant: <strong>{best.grade}</strong>, up to{" "}
        {formatMaxTemperature(best.max_temperature_c)} °C in this water, or{" "}
        {formatMaxChloride(best.max_chloride_ppm)} ppm chloride at this temperature.
      </p>
      {alternatives.length > 0 && (
        <p>
          Cheapest in other families:{" "}
          {alternatives
            .map(
              ({ grade, family }) =>
                `${grade} (${family.replace(" stainless steel", "").toLowerCase()})`,
            )
            .join(", ")}
          .
        </p>
      )}
      {best.cautions && <p class="note">Not covered: {best.cautions}.</p>}
    </div>
  );
}

interface Props {
  rows: SelectionRow[];
  /** The first cell of a row. */
  renderName?(row: SelectionRow, index: number): JSX.Element;
}

export function SelectionTable({ rows, renderName }: Props): JSX.Element {
  return (
    <Table label="Verdicts" stacked>
      <thead>
        <tr>
          <th>Alloy</th>
          <th>Verdict</th>
          <th class="num">Margin (°C)</th>
          <th class="num">Max. (°C)</th>
          <th class="num">Max. chloride (ppm)</th>
          <th class="num">Cost (USD/kg)</th>
          <th>Limited by</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index} class="verdict-row">
            <td title={row.family}>{renderName ? renderName(row, index) : row.grade}</td>
            <td title={row.cautions}>
              <VerdictBadge verdict={row.verdict} />
            </td>
            {row.verdict ? (
              <>
                <td class="num" data-label="Margin:" data-unit="°C">
                  {formatSigned(Math.floor(row.margin_c))}
                </td>
                <td
                  class="num"
                  data-label="Max. temp.:"
                  data-unit={Number.isNaN(row.max_temperature_c) ? undefined : "°C"}
                >
                  {formatMaxTemperature(row.max_temperature_c)}
                </td>
                <td
                  class="num"
                  data-label="Max. Cl⁻:"
                  data-unit={row.max_chloride_ppm < 1 ? undefined : "ppm"}
                >
                  {formatMaxChloride(row.max_chloride_ppm)}
                </td>
                <td class="num" data-label="Cost:" data-unit="USD/kg">
                  {formatFixed(row.cost_usd_kg, 2)}
                </td>
                <td class="full-row" data-label="Limited by:">
                  {MECHANISM_LABELS[row.mechanism]}
                </td>
              </>
            ) : (
              <td colSpan={5} class="note full-row">
                {formatSentence(row.verdict_reason)}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** Each caution once, with the alloys that it applies to unless that is all of them. */
export function CautionList({ rows }: { rows: SelectionRow[] }): JSX.Element {
  const assessed = rows.filter(({ verdict }) => verdict);
  const cautions = new Set(
    assessed.flatMap((row) => (row.cautions ? row.cautions.split("; ") : [])),
  );
  return (
    <ul class="plain-list">
      {[...cautions].map((caution) => {
        const names = assessed
          .filter((row) => row.cautions.includes(caution))
          .map(({ grade }) => grade);
        return (
          <li key={caution}>
            {formatSentence(
              names.length < assessed.length ? `${caution} (${names.join(", ")})` : caution,
            )}
          </li>
        );
      })}
    </ul>
  );
}
