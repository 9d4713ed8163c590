/** One printed page for a design file: inputs, predictions, evidence, versions and citations. */
import type { JSX } from "preact";
import type { Prediction, TextField } from "../../../wasm/types.ts";
import { getCatalogue, getTextLabel } from "../../engine/catalogue.ts";
import { useCall } from "../../engine/hooks.ts";
import { hasMeasurements } from "../../engine/resources.ts";
import { CompositionSummary } from "../../inputs/alloy.tsx";
import { getModelLabel } from "../../inputs/models.tsx";
import { formatEnvironment } from "../../state/input-summary.ts";

import { alloy, alloyInput, alloyName, environment, texts } from "../../state/inputs.ts";
import { Credits, DISCLAIMER } from "../../ui/credits.tsx";
import { NoMeasurements } from "../../ui/evidence.tsx";
import { formatSentence, truncateText } from "../../ui/format.ts";
import { Panel } from "../../ui/layout.tsx";
import { PittingResult, RegimeResult } from "./corrosion.tsx";
import { EmpiricalRules } from "./descriptors.tsx";
import { NearestRecords, PhaseResult } from "./results.tsx";

/** Limits that keep the report to one page. */
const MAX_TEXT_CHARACTERS = 500;
const MAX_RECORD_COUNT = 4;

interface Props {
  prediction: Prediction;
  busy: boolean;
  onClose(): void;
}

function Inputs({ prediction }: Pick<Props, "prediction">): JSX.Element {
  const { value: features, busy } = useCall("featurize", alloyInput.value);
  const textEntries = Object.entries(texts.value) as [TextField, string][];
  return (
    <Panel title="Inputs" busy={busy}>
      <p>
        <b>
          {[truncateText(alloyName.value, 80), truncateText(alloy.value, 200)]
            .filter(Boolean)
            .join(": ")}
        </b>{" "}
        in {formatEnvironment(environment.value)}
      </p>
      {prediction.reading_note && <p>{formatSentence(prediction.reading_note)}</p>}
      <CompositionSummary parsedAlloy={prediction.alloy} />
      {textEntries.length > 0 && (
        <p class="note">
          {textEntries.map(([field, text]) => (
            <span key={field}>
              <b>{getTextLabel(field)}:</b>{" "}
              {truncateText(text, Math.floor(MAX_TEXT_CHARACTERS / textEntries.length))}{" "}
            </span>
          ))}
        </p>
      )}
      {features && (
        <EmpiricalRules
          features={features.alloy.material_class === "HEA" ? features : { ...features, rules: [] }}
        />
      )}
    </Panel>
  );
}

export function Report({ prediction, busy, onClose }: Props): JSX.Element {
  const results = [prediction.pitting, prediction.phase].flatMap((result) => result ?? []);
  const inDomainCount = results.filter((result) => result.coverage !== "outside").length;
  return (
    <div class="stack">
      <div class="row report-tools">
        <button type="button" class="primary" disabled={busy} onClick={() => print()}>
          Print or save as PDF
        </button>
        <button type="button" onClick={onClose}>
          Back to the inputs
        </button>
      </div>
      <article class="report stack" aria-label="Report" aria-busy={busy}>
        <div class="row space-between">
          <h2>Alloyscope prediction report</h2>
          <span class="note">{new Date().toLocaleDateString("en-GB", { dateStyle: "long" })}</span>
        </div>
        <Inputs prediction={prediction} />
        <RegimeResult prediction={prediction} />
        <div class="prediction-results">
          <PittingResult prediction={prediction} />
          <PhaseResult prediction={prediction} />
        </div>
        <Panel title="Nearest measurements">
          {hasMeasurements ? (
            <NearestRecords
              prediction={prediction}
              limit={MAX_RECORD_COUNT / Math.max(inDomainCount, 1)}
            />
          ) : (
            <NoMeasurements />
          )}
        </Panel>
        <div class="note">
          <p>
            <b>{DISCLAIMER}</b> Alloyscope {getCatalogue().version}. Models:{" "}
            {results
              .map(({ model, model_id }) => `${getModelLabel(model)}, id ${model_id}`)
              .join("; ")}
            .
          </p>
          <Credits />
        </div>
      </article>
    </div>
  );
}
