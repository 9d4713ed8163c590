import type { JSX } from "preact";
import { useId } from "preact/hooks";
import * as v from "valibot";
import type { Columns, Grade } from "../../../wasm/types.ts";
import { getCatalogue } from "../../engine/catalogue.ts";
import { predictionOptions } from "../../state/inputs.ts";
import { getRecord } from "../../state/prediction-input.ts";
import { createUrlSignal } from "../../state/url-signal.ts";
import { formatCount, formatFixed, formatSentence } from "../../ui/format.ts";
import { Panel, Table, Workbench } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { ViewLink } from "../../ui/view-link.tsx";
import { useDebouncedCall } from "../shared/debounced-task.ts";
import { CheckOptionFields, checkOptions } from "./options.tsx";
import "../select/select.css";

const EXAMPLE = `Heat\tGrade\tC\tMn\tSi\tP\tS\tCr\tNi\tMo\tN
A1\t316L\t0.02\t1.4\t0.4\t0.03\t0.002\t16.8\t10.1\t2.05\t0.04
A2\t316L\t0.02\t1.2\t0.4\t0.03\t0.002\t18.2\t8.1\t0.3\t0.06
A3\t316L\t\t1.3\t\t\t\t16.9\t10.2\t2.1\t`;
const MAX_VISIBLE_HEAT_COUNT = 500;
const STATUS_LABELS = { fail: "Fail", incomplete: "Incomplete", pass: "Pass" };

const certificate = createUrlSignal("check.certificate", v.string(), "");

interface Heat {
  row: number;
  name: string;
  spec_status: keyof typeof STATUS_LABELS | "";
  spec_violations: string;
  spec_missing: string;
  spec_applied: string;
  matching_grades: string;
  pren: number;
  cpt_g48_pred_c?: number;
  error: string;
}

function Findings({ heat }: { heat: Heat }): JSX.Element {
  if (heat.error) return <p class="error-text">{formatSentence(heat.error)}</p>;
  return (
    <>
      {heat.spec_violations && (
        <p>
          <b>{heat.spec_violations}</b>
        </p>
      )}
      {heat.spec_missing && <p>Missing: {heat.spec_missing}</p>}
      {heat.spec_applied && <p class="note">Checked against {heat.spec_applied}</p>}
      {heat.spec_status !== "pass" && (
        <p class="note">Consistent with: {heat.matching_grades || "no built-in grade"}</p>
      )}
    </>
  );
}

function describeVerification({ limits_checked }: Grade): string {
  if (limits_checked === "all") return "Checked against a published copy.";
  if (!limits_checked) return "Recalled, and not checked against a published copy.";
  return `${limits_checked.replaceAll(" ", ", ")} checked against a published copy; the others are recalled.`;
}

function Limits({ heats }: { heats: Heat[] }): JSX.Element | null {
  const applied = new Set(heats.flatMap(({ spec_applied }) => spec_applied.split("; ")));
  const grades = getCatalogue().grades.filter(({ name, source }) =>
    applied.has(`${name} (${source})`),
  );
  if (grades.length === 0) return null;
  return (
    <Panel title="Limits applied (wt%)">
      {grades.map((grade) => (
        <p key={grade.name}>
          <b>
            {grade.name}, {grade.source}:
          </b>{" "}
          {grade.limits.replaceAll("<", "≤ ").replaceAll(">", "≥ ")}.{" "}
          <span class="note">{describeVerification(grade)}</span>
        </p>
      ))}
      <p class="note">Accept or reject a heat against the edition in your purchase order.</p>
    </Panel>
  );
}

function Results({ columns, busy }: { columns: Columns; busy: boolean }): JSX.Element {
  const heats = Array.from(
    { length: columns.row?.length ?? 0 },
    (_, row) => getRecord(columns, row) as unknown as Heat,
  );
  const counts = Object.entries({ "": "unreadable", ...STATUS_LABELS }).flatMap(
    ([status, label]) => {
      const count = heats.filter(({ spec_status }) => spec_status === status).length;
      return count > 0 ? `${count} ${label.toLowerCase()}` : [];
    },
  );
  return (
    <>
      <Panel title="Heats, the weakest first" busy={busy}>
        <p role="status">
          {formatCount(heats.length, "heat")}: {counts.join(", ")}.
        </p>
        <Table label="Checked heats" stacked>
          <thead>
            <tr>
              <th>Heat</th>
              <th>Result</th>
              <th class="num">PREN</th>
              {columns.cpt_g48_pred_c && <th class="num">Predicted CPT (°C)</th>}
              <th>Findings</th>
            </tr>
          </thead>
          <tbody>
            {heats.slice(0, MAX_VISIBLE_HEAT_COUNT).map((heat) => (
              <tr key={heat.row}>
                <td>{heat.name || `Row ${heat.row}`}</td>
                <td>
                  <span class={`badge verdict ${heat.spec_status}`}>
                    {heat.spec_status ? STATUS_LABELS[heat.spec_status] : "Unreadable"}
                  </span>
                </td>
                <td class="num" data-label="PREN">
                  {formatFixed(heat.pren, 1)}
                </td>
                {columns.cpt_g48_pred_c && (
                  <td class="num" data-unit="°C CPT">
                    {formatFixed(heat.cpt_g48_pred_c)}
                  </td>
                )}
                <td>
                  <Findings heat={heat} />
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
        {heats.length > MAX_VISIBLE_HEAT_COUNT && (
          <p class="note">
            The first {MAX_VISIBLE_HEAT_COUNT} are shown. Batch shows and exports them all.
          </p>
        )}
      </Panel>
      <Limits heats={heats} />
    </>
  );
}

function Guide(): JSX.Element {
  return (
    <Panel title="Is this heat what you ordered?">
      <ul class="prose stack">
        <li>
          Paste a mill certificate's analysis, rows from a spreadsheet, or a list such as{" "}
          <code>316L: C 0.02, Cr 16.8, Ni 10.1, Mo 2.05</code>. The grade supplies the balance.
        </li>
        <li>Limits printed on the certificate are checked too.</li>
        <li>
          XRF cannot measure carbon or nitrogen, so its readings can fail a heat but never pass one.
        </li>
      </ul>
    </Panel>
  );
}

export function View(): JSX.Element {
  const id = useId();
  const hasText = certificate.value.trim() !== "";
  const { pitting_model, lab } = predictionOptions.value;
  const task = useDebouncedCall(
    "check",
    hasText ? { certificate: certificate.value, ...checkOptions.value, pitting_model, lab } : null,
  );
  const setCertificate = (text: string): void => {
    certificate.value = text;
  };
  const controls = (
    <>
      <Panel
        title="Certificate"
        actions={
          !hasText && (
            <button type="button" onClick={() => setCertificate(EXAMPLE)}>
              Example
            </button>
          )
        }
      >
        <div class="field">
          <label for={id}>Analysis, as a table or a list</label>
          <textarea
            id={id}
            rows={7}
            wrap="off"
            autocapitalize="off"
            spellcheck={false}
            value={certificate.value}
            onInput={(event) => setCertificate(event.currentTarget.value)}
          />
        </div>
        <p class="note">
          For a file or a workbook, use{" "}
          <ViewLink to="batch" values={{ "batch.job": "check" }}>
            Batch
          </ViewLink>
          .
        </p>
      </Panel>
      <Panel title="Order">
        <CheckOptionFields />
      </Panel>
    </>
  );
  return (
    <Workbench controls={controls}>
      {!hasText && <Guide />}
      {task.value && <Results columns={task.value.result.columns} busy={task.busy} />}
      <TaskStatus task={task} label="Checking" />
    </Workbench>
  );
}
