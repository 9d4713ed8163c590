import type { JSX } from "preact";
import * as v from "valibot";
import type { ShippedTarget } from "../../../models/results/types.ts";
import { MODEL_KINDS, MODEL_LABELS, selectModel } from "../../inputs/models.tsx";
import { createUrlSignal } from "../../state/url-signal.ts";
import { navigate } from "../../state/url-sync.ts";
import { bindSignal, toOptions } from "../../ui/bind.ts";
import { Segmented, Select } from "../../ui/fields.tsx";
import { Panel } from "../../ui/layout.tsx";
import { CalibrationFigure, LossFigure, ParityFigure } from "./figures.tsx";
import { HeldOutPanel, PhaseLeadsPanel } from "./leads.tsx";
import { getScores, PEER_METHOD, SPLIT_LABELS, SPLITS } from "./results.ts";
import { AccuracyTable, SubsetTable } from "./tables.tsx";
import { TrainRegression } from "./train.tsx";
import { Weaknesses } from "./weaknesses.tsx";
import "./models.css";

const selectedTarget = createUrlSignal(
  "models.target",
  v.picklist(["pitting", "phase", "property"]),
  "pitting",
);
/** Where these two do not belong to the target, its first model and split are shown. */
const selectedKind = createUrlSignal("models.kind", v.string(), "");
const selectedSplit = createUrlSignal("models.split", v.string(), "");

const TARGETS = toOptions({
  pitting: "Corrosion",
  phase: "Phases",
  property: "Train your own",
});

const METHOD: Record<ShippedTarget, string> = {
  pitting:
    "Each model was trained on four fifths of the measurements of Nyby et al. and scored on the rest, five times over. Go by the first column, where whole publications are held out. Sasidhar et al. published their figures for random rows.",
  phase:
    "Each model was asked which of the rows left out of its training hold an intermetallic. The first column is on all records, and the others on a benchmark of 1,259 compositions. A lower Brier score is better. The figure of Subedi et al. is on their own unpublished table, so it is not comparable.",
};

function ModelDetail({ target }: { target: ShippedTarget }): JSX.Element {
  const kind = MODEL_KINDS[target].find((each) => each === selectedKind.value) ?? target;
  const splits = SPLITS[target].filter((each) => getScores(kind, each));
  const split = splits.find((each) => each === selectedSplit.value) ?? splits[0] ?? "random";
  const scores = getScores(kind, split);
  const predictWithModel = (): void => {
    selectModel(target, kind);
    navigate("predict");
  };
  return (
    <Panel
      title="One model in detail"
      actions={
        <button type="button" class="small" onClick={predictWithModel}>
          Predict with this model
        </button>
      }
    >
      <div class="row">
        <Select<string>
          label="Model"
          options={MODEL_KINDS[target].map((id) => ({ id, label: MODEL_LABELS[id] }))}
          {...bindSignal(selectedKind)}
          value={kind}
        />
        <Segmented<string>
          label="Held out"
          options={splits.map((id) => ({ id, label: SPLIT_LABELS[id] }))}
          {...bindSignal(selectedSplit)}
          value={split}
        />
      </div>
      {scores ? (
        <SubsetTable target={target} scores={scores} />
      ) : (
        <p class="message">This model has not been evaluated on this split.</p>
      )}
      <div class="columns">
        {scores && target === "pitting" && <ParityFigure kind={kind} split={split} />}
        {scores && <CalibrationFigure target={target} scores={scores} />}
        <LossFigure kind={kind} target={target} />
      </div>
    </Panel>
  );
}

function AccuracyPanels({ target }: { target: ShippedTarget }): JSX.Element {
  return (
    <>
      <HeldOutPanel target={target} />
      <Panel title="Accuracy on rows left out of training">
        <p class="prose">{METHOD[target]}</p>
        <AccuracyTable target={target} />
        <p class="prose">
          The default models were tuned on these folds and the peers were not, which favours the
          defaults. A difference that is small beside the standard deviation between folds may be
          noise.
        </p>
        <p class="note">
          From <code>alloyscope evaluate</code>. A row outside a model's domain is scored as{" "}
          {target === "pitting" ? "250 mV" : "a probability of 0.5"}. The peers are {PEER_METHOD}
        </p>
      </Panel>
      {target === "phase" && <PhaseLeadsPanel />}
      <ModelDetail target={target} />
      <Panel title="Known weaknesses">
        <Weaknesses target={target} />
      </Panel>
    </>
  );
}

export function View(): JSX.Element {
  const target = selectedTarget.value;
  return (
    <div class="stack results">
      <Segmented label="Models of" hideLabel options={TARGETS} {...bindSignal(selectedTarget)} />
      {target === "property" ? <TrainRegression /> : <AccuracyPanels target={target} />}
    </div>
  );
}
