/** Measured records, each with its publication. */
import type { JSX } from "preact";
import type { Evidence, OutputInfo } from "../../wasm/types.ts";
import { findOutput, listOutputs, listUnusedConditions } from "../engine/catalogue.ts";
import { formatEnvironment } from "../state/input-summary.ts";
import { openInPredict } from "../state/inputs.ts";
import { type Sample, toEnvironment, toSample } from "../state/prediction-input.ts";
import { formatFixed, truncateText } from "./format.ts";
import { Table } from "./layout.tsx";

export function DoiLink({ doi, text }: { doi: string; text: string }): JSX.Element {
  if (!doi) return <>{text}</>;
  const path = doi.split("/").map(encodeURIComponent).join("/");
  return (
    <a href={`https://doi.org/${path}`} data-doi={`doi:${doi}`} target="_blank" rel="noreferrer">
      {text}
    </a>
  );
}

export function NoMeasurements(): JSX.Element {
  return (
    <p class="note">
      This copy was built without the measured data, which its authors publish. To see them here,
      run <code>npm run data</code> and then <code>npm start</code> in Alloyscope's repository.
    </p>
  );
}

export const toEvidenceSample = (record: Evidence): Sample =>
  toSample({ ...record, ...record.texts });

/** Such as "> 1067". */
export const formatEvidenceValue = (record: Evidence): string =>
  (record.is_lower_bound ? "> " : record.is_upper_bound ? "< " : "") + formatFixed(record.value);

function formatObservedPhases({ phases }: Evidence): string {
  const observed = listOutputs("probability").filter(({ measured_column }) =>
    Reflect.get(phases, measured_column ?? ""),
  );
  return observed.map(({ short_label }) => short_label).join(", ") || "No intermetallic";
}

function ConditionsCell({
  record,
  output,
}: {
  record: Evidence;
  output?: OutputInfo;
}): JSX.Element {
  const conditions =
    output && formatEnvironment(toEnvironment(record), listUnusedConditions(output));
  return (
    <td title={Object.values(record.texts).filter(Boolean).join("\n")}>
      {conditions}
      <div class={conditions ? "note" : undefined}>
        {truncateText(record.texts.heat_treatment, 48) || (!conditions && "not stated")}
      </div>
    </td>
  );
}

interface Props {
  records: Evidence[] | null;
  /** The name of a regression output and the text of its unit. Without it, phases are shown. */
  output?: { name: string; unit: string };
}

export function EvidenceTable({ records, output }: Props): JSX.Element {
  if (!records) return <NoMeasurements />;
  const info = output && findOutput(output.name);
  return (
    <Table label={info ? `${info.label}, measured` : "Observed phases"} stacked>
      <thead>
        <tr>
          <th class="wide">Alloy</th>
          <th>{info?.conditions.length ? "Water and processing" : "Processing"}</th>
          <th class={output && "num"}>
            {output ? `${info?.short_label}, ${output.unit}` : "Phases found"}
          </th>
          <th class="wide">Publication</th>
        </tr>
      </thead>
      <tbody>
        {records.map((record) => (
          <tr key={record.id}>
            <td>
              <button
                type="button"
                class="link-button plain"
                title="Predict this alloy"
                onClick={() => openInPredict(toEvidenceSample(record))}
              >
                {record.alloy_label}
              </button>
            </td>
            <ConditionsCell record={record} output={info} />
            {output ? (
              <td class="num" data-unit={output.unit}>
                <b>{formatEvidenceValue(record)}</b>
              </td>
            ) : (
              <td>{formatObservedPhases(record)}</td>
            )}
            <td class="note" title={record.citation}>
              <DoiLink doi={record.doi} text={truncateText(record.citation || record.source, 70)} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
