import type { JSX } from "preact";
import { useTask } from "../../engine/hooks.ts";
import { EnvironmentPanel } from "../../inputs/environment.tsx";
import { ModelsPanel } from "../../inputs/models.tsx";
import { TextsPanel } from "../../inputs/texts.tsx";
import { conditions, predictionOptions } from "../../state/inputs.ts";
import { serviceConditions } from "../../state/service-conditions.ts";
import { bindSignal } from "../../ui/bind.ts";
import { Select } from "../../ui/fields.tsx";
import { Panel } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { CheckOptionFields, checkOptions } from "../check/options.tsx";
import { ServiceFields } from "../select/conditions.tsx";
import { LongWorkbench } from "../shared/workbench.tsx";
import { ColumnsPanel } from "./columns.tsx";
import { LineCounts } from "./line-counts.tsx";
import { ExportButtons, ResultsTable } from "./results.tsx";
import { type BatchJob, runSheet } from "./run.ts";
import { SourcePanel } from "./source.tsx";
import { job, sheet, tableOptions, useLayout } from "./state.ts";
import "./batch.css";

const JOBS = [
  { id: "predict", label: "Predictions" },
  { id: "assess", label: "Service verdicts" },
  { id: "check", label: "Specification check" },
  { id: "featurize", label: "Descriptors" },
] as const;

function Guide(): JSX.Element {
  return (
    <Panel title="What a table needs">
      <ul class="prose stack">
        <li>
          The alloy, in a column headed <code>alloy</code>, <code>formula</code> or{" "}
          <code>composition</code>, or in one column for each element, such as{" "}
          <code>Cr (wt.%)</code>. Cells may say <code>bal.</code> or <code>&lt;0.005</code>.
        </li>
        <li>
          If the water differs by row, columns such as <code>Cl- (mg/L)</code>,{" "}
          <code>Temp (°F)</code> and <code>pH</code>.
        </li>
        <li>
          Nothing else: titles, limit and summary rows, several tables, a row for each element and
          decimal commas are fine, and your other columns are kept. The file stays on this device.
        </li>
      </ul>
    </Panel>
  );
}

function getBatchJob(): BatchJob {
  const { pitting_model, lab } = predictionOptions.value;
  switch (job.value) {
    case "predict":
      return {
        operation: "predict_rows",
        request: { ...conditions.value, ...predictionOptions.value },
      };
    case "assess":
      return {
        operation: "assess_rows",
        request: { ...conditions.value, ...serviceConditions.value, pitting_model, lab },
      };
    case "check":
      return { operation: "check_rows", request: { ...checkOptions.value, pitting_model, lab } };
    case "featurize":
      return { operation: "featurize_rows", request: {} };
  }
}

function BatchOutput(): JSX.Element {
  const [table, options] = [sheet.value, tableOptions.value];
  const layout = useLayout();
  const settings = getBatchJob();
  const readable = layout.value?.problem === null;
  const task = useTask(
    table && options && readable ? (context) => runSheet(table, options, settings, context) : null,
    [options, readable, JSON.stringify(settings)],
  );
  // Another file's results are hidden while this one is processed.
  const results = task.value?.sheet === table ? task.value : undefined;
  return (
    <>
      <TaskStatus task={layout} label="Reading the columns" />
      {layout.value && <ColumnsPanel layout={layout.value} />}
      {readable && (
        <Panel
          title="Results"
          busy={task.busy}
          actions={
            results &&
            results.dataRows.length > 0 && <ExportButtons results={results} disabled={task.busy} />
          }
        >
          <TaskStatus task={task} label="Processing the rows" />
          {results && <LineCounts layout={results.layout} />}
          {results?.dataRows.length === 0 ? (
            <p class="message error" role="alert">
              The table has no data row.
            </p>
          ) : (
            results && <ResultsTable results={results} />
          )}
        </Panel>
      )}
    </>
  );
}

export function View(): JSX.Element {
  const controls = (
    <>
      <SourcePanel />
      <div class="panel">
        <Select label="Compute" {...bindSignal(job)} options={JOBS} />
      </div>
      {job.value === "check" && (
        <Panel title="Order">
          <CheckOptionFields />
        </Panel>
      )}
      {(job.value === "predict" || job.value === "assess") && (
        <>
          <EnvironmentPanel title="Water, if a row has none">
            {job.value === "assess" && <ServiceFields />}
          </EnvironmentPanel>
          <TextsPanel />
          <ModelsPanel />
        </>
      )}
    </>
  );
  return (
    <LongWorkbench controls={controls} hasResults={sheet.value !== undefined}>
      {sheet.value ? <BatchOutput /> : <Guide />}
    </LongWorkbench>
  );
}
