import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import * as v from "valibot";
import { AlloyscopeError } from "../../../wasm/error.ts";
import type { Prediction } from "../../../wasm/types.ts";
import { useCall } from "../../engine/hooks.ts";
import { hasMeasurements } from "../../engine/resources.ts";
import { AlloyPanel } from "../../inputs/alloy.tsx";
import { EnvironmentPanel } from "../../inputs/environment.tsx";
import { ModelsPanel } from "../../inputs/models.tsx";
import { TextsPanel } from "../../inputs/texts.tsx";
import { predictionOptions, sample } from "../../state/inputs.ts";
import { createUrlSignal } from "../../state/url-signal.ts";
import { navigate } from "../../state/url-sync.ts";
import { bindSignal } from "../../ui/bind.ts";
import { NoMeasurements } from "../../ui/evidence.tsx";
import { Select } from "../../ui/fields.tsx";
import { formatSentence } from "../../ui/format.ts";
import { Panel, Workbench } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { invalidFields } from "../../ui/validation.tsx";
import { ViewLink } from "../../ui/view-link.tsx";
import { listEntriesWithCurrentAlloy } from "../select/alloys.tsx";
import { useDebouncedCall } from "../shared/debounced-task.ts";
import { CalibrationPanel } from "./calibration.tsx";
import { isPotential, listEstimates, PittingResult, RegimeResult } from "./corrosion.tsx";
import { Descriptors } from "./descriptors.tsx";
import { PropertyResult } from "./property.tsx";
import { Report } from "./report.tsx";
import { listDocumentedEstimates, NearestRecords, PhaseResult, StickySummary } from "./results.tsx";
import { TemperatureChart } from "./temperature-chart.tsx";
import "./predict.css";

const showReport = createUrlSignal("predict.report", v.boolean(), false);

const evidenceOutput = createUrlSignal("predict.evidence", v.string(), "potential");

const NEAREST_COUNT = 5;

/** Select ranks the current alloy only if it is on the shortlist. */
function NextSteps(): JSX.Element {
  const shortlist = { "select.scope": "shortlist", "select.alloys": listEntriesWithCurrentAlloy() };
  return (
    <div class="row space-between">
      <p class="note">
        Next:{" "}
        <ViewLink to="select" values={shortlist}>
          a verdict for service
        </ViewLink>
        , <ViewLink to="explain">why these numbers</ViewLink>, or{" "}
        <ViewLink to="optimise">a better alloy</ViewLink>.
      </p>
      <button type="button" onClick={() => navigate("predict", { "predict.report": true })}>
        Report to print
      </button>
    </div>
  );
}

function EvidenceSelect({ prediction }: { prediction: Prediction }): JSX.Element | null {
  const options = listDocumentedEstimates(prediction).map(({ output }) => ({
    id: output.name,
    label: output.label,
  }));
  if (options.length < 2) return null;
  const selected = options.find(({ id }) => id === evidenceOutput.value) ?? options[0];
  return (
    <Select
      label="Measurements of"
      hideLabel
      options={options}
      {...bindSignal(evidenceOutput)}
      value={selected?.id ?? ""}
    />
  );
}

export function View(): JSX.Element {
  const request = { ...sample.value, ...predictionOptions.value };
  const task = useCall("predict", request);
  const prediction = task.value;
  // The nearest-neighbour search needs the data tables and is slower, so it is debounced.
  const nearest = useDebouncedCall(
    "predict",
    hasMeasurements && prediction ? { ...request, evidence: NEAREST_COUNT } : null,
  );
  const predictionWithEvidence = nearest.value?.result;
  // Preact skips a memoised element.
  const records = useMemo(
    () =>
      predictionWithEvidence && (
        <NearestRecords prediction={predictionWithEvidence} outputName={evidenceOutput.value} />
      ),
    [predictionWithEvidence, evidenceOutput.value],
  );

  if (showReport.value && prediction && !nearest.error)
    return (
      <Report
        prediction={predictionWithEvidence ?? prediction}
        busy={task.busy || nearest.busy}
        onClose={() => navigate("predict", { "predict.report": false })}
      />
    );

  const potentialOutputs = listEstimates(prediction?.pitting)
    .filter((estimate) => isPotential(estimate) && estimate.value !== null)
    .map(({ output }) => output.name);
  // The alloy panel shows its own errors.
  const isAlloyError = task.error instanceof AlloyscopeError && task.error.field === "alloy";
  const controls = (
    <>
      <AlloyPanel />
      <EnvironmentPanel />
      <TextsPanel />
      <CalibrationPanel
        ready={prediction !== undefined && invalidFields.value.length === 0}
        usedCount={prediction?.pitting?.lab?.count}
      />
      <ModelsPanel />
    </>
  );
  return (
    <Workbench controls={controls}>
      {!isAlloyError && (
        <TaskStatus task={task} label={prediction ? undefined : "Loading the models"} />
      )}
      {prediction?.reading_note && (
        <p class="message warning">{formatSentence(prediction.reading_note)}</p>
      )}
      <div class="main-results stack">
        <RegimeResult prediction={prediction} busy={task.busy}>
          {prediction && potentialOutputs.length > 0 && (
            <TemperatureChart
              outputs={potentialOutputs}
              temperature={prediction.conditions.temperature_c}
              criticalTemperature={prediction.pitting?.outputs.cpt?.value ?? null}
            />
          )}
        </RegimeResult>
        <PropertyResult prediction={prediction} busy={task.busy} />
        <div class="prediction-results">
          <PittingResult prediction={prediction} busy={task.busy} />
          <PhaseResult prediction={prediction} busy={task.busy} />
        </div>
      </div>
      {prediction && (
        <>
          <NextSteps />
          <Panel
            title="Nearest measurements"
            busy={nearest.busy}
            actions={
              predictionWithEvidence && <EvidenceSelect prediction={predictionWithEvidence} />
            }
          >
            {!hasMeasurements && <NoMeasurements />}
            <TaskStatus task={nearest} />
            {records}
          </Panel>
          <StickySummary prediction={prediction} />
        </>
      )}
      <Descriptors />
    </Workbench>
  );
}
