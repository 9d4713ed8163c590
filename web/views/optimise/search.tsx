/** The search for better alloys within limits. */
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Optimization, OptimizeRequest, Progress } from "../../../wasm/types.ts";
import { Figure } from "../../charts/figure.tsx";
import { callCore } from "../../engine/call.ts";
import { useCall } from "../../engine/hooks.ts";
import { AlloyPanel } from "../../inputs/alloy.tsx";
import { EnvironmentPanel } from "../../inputs/environment.tsx";
import { ModelsPanel } from "../../inputs/models.tsx";
import { PricesPanel } from "../../inputs/prices.tsx";
import { TextsPanel } from "../../inputs/texts.tsx";
import { alloyInput } from "../../state/inputs.ts";
import { type PredictionInput, replaceAlloy } from "../../state/prediction-input.ts";
import { bindSignal, toOptions } from "../../ui/bind.ts";
import { Segmented, Select } from "../../ui/fields.tsx";
import { formatSentence } from "../../ui/format.ts";
import { Disclosure, Panel } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { ServiceFields, useWaterPresets } from "../select/conditions.tsx";
import {
  AssessmentTable,
  createAssessmentChart,
  type NamedAssessment,
} from "../shared/assessments.tsx";
import { type CompletedRequest, useDebouncedTask } from "../shared/debounced-task.ts";
import { ModelNote } from "../shared/model-note.tsx";
import { NearestPanel } from "../shared/nearest.tsx";
import { useThrottledList } from "../shared/throttled-list.ts";
import { LongWorkbench } from "../shared/workbench.tsx";
import {
  createAmountsChart,
  createAscentChart,
  createFrontChart,
  findMostVariedElements,
} from "./charts.ts";
import { ConstraintsPanel } from "./controls.tsx";
import { CandidateExport } from "./export.tsx";
import { FailedMeltsPanel, MeltPanel } from "./melt.tsx";
import { ObjectivePanel } from "./objective.tsx";
import { listOutputOptions } from "./output-bounds.tsx";
import {
  createOptimizeRequest,
  front,
  getStartAmounts,
  hasPhaseRequirement,
  nearestRowIndex,
  objectiveSpec,
} from "./state.ts";

type CompletedSearch = CompletedRequest<OptimizeRequest, Optimization>;

const FRONTS = toOptions({ cost: "Cost", intermetallic: "Intermetallic risk", none: "None" });

interface TrajectoryProps {
  result: Optimization;
  input?: PredictionInput;
  /** The performance so far of a search that is running. */
  live?: Signal<number[]>;
}

/** The last search's path stays until the next has one to show. */
function TrajectoryFigures({ result, input, live }: TrajectoryProps): JSX.Element {
  const liveValues = live?.value ?? [];
  const { step, performance } = result.trajectory;
  const ascent =
    liveValues.length > 1
      ? { step: [...liveValues.keys()], values: liveValues }
      : { step, values: performance };
  const title = `${result.performance.label} along the ascent`;
  return (
    <div class="columns">
      <Figure
        chart={() =>
          createAscentChart(title, result.performance, [{ name: "Best so far", ...ascent }])
        }
        dependencies={[ascent.values]}
        input={input}
      />
      <Figure
        chart={() =>
          createAmountsChart(
            "Composition along the ascent",
            result.trajectory,
            findMostVariedElements([result.trajectory], result.limits.base),
          )
        }
        dependencies={[result]}
        input={input}
      />
    </div>
  );
}

function FrontChoice(): JSX.Element {
  const others = listOutputOptions().filter(
    ({ id }) => !["cost_usd_kg", "p_intermetallic"].includes(id),
  );
  const isOther = others.some(({ id }) => id === front.value);
  return (
    <>
      <Segmented<string> label="Against" hideLabel options={FRONTS} {...bindSignal(front)} />
      <Select
        label="Against another property"
        hideLabel
        options={[{ id: "none", label: "Another property…" }, ...others]}
        value={isOther ? front.value : "none"}
        onChange={bindSignal(front).onChange}
      />
    </>
  );
}

function FrontFigure({ result, input }: CompletedSearch): JSX.Element | null {
  const axis = result.front_quantity;
  if (!axis) return null;
  if (!result.front?.length) {
    const { phase } = result.start;
    const reason = axis.name.startsWith("p_") && phase?.coverage === "outside" && phase.reason;
    return (
      <p class="note">
        No front can be traced for these alloys. {reason && formatSentence(reason)}
      </p>
    );
  }
  return (
    <Figure
      chart={() => createFrontChart(result, axis, input)}
      dependencies={[result]}
      input={input}
    />
  );
}

function Candidates({
  result,
  rows,
  input,
}: {
  result: Optimization;
  input: PredictionInput;
  rows: NamedAssessment[];
}): JSX.Element {
  return (
    <>
      {result.notes.map((note) => (
        <p key={note} class="message">
          {formatSentence(note)}
        </p>
      ))}
      <AssessmentTable
        label="Candidate alloys"
        rows={rows}
        unit={result.potential_unit}
        quantity={result.performance.name}
      />
      {result.candidates[0]?.service?.cautions.map((caution) => (
        <p key={caution} class="note">
          {formatSentence(caution)}
        </p>
      ))}
      <Disclosure title="Limits in force" note={result.limits.family}>
        <ul>
          {[...result.limits.rules, ...(result.assumptions ?? [])].map((rule) => (
            <li key={rule}>{formatSentence(rule)}</li>
          ))}
        </ul>
      </Disclosure>
      <Figure
        chart={() =>
          createAssessmentChart(
            "Candidates and the start",
            rows,
            result.potential_unit,
            result.start.service ? "cpt" : result.performance.name,
          )
        }
        dependencies={[result]}
        input={input}
      />
    </>
  );
}

function ServicePanel(): JSX.Element {
  return (
    <EnvironmentPanel presets={useWaterPresets()}>
      <ServiceFields />
    </EnvironmentPanel>
  );
}

export function ConstrainedSearch(): JSX.Element {
  const live = useThrottledList<number>();
  const start = useCall("read_alloy", alloyInput.value);
  const amounts = getStartAmounts(start.value);
  const request = start.value || start.error ? createOptimizeRequest(amounts) : null;
  const task = useDebouncedTask(request, (currentRequest, { signal, onProgress }) => {
    live.clear();
    const handleProgress = (progress: Progress): void => {
      onProgress(progress);
      if (progress.stage === "ascent") live.add(progress.values[0] ?? Number.NaN);
    };
    return callCore("optimize", currentRequest, { signal, onProgress: handleProgress });
  });
  const result = task.value?.result;
  const input = task.value?.input;
  const rows = result &&
    input && [
      ...result.candidates.map((candidate, i) => ({
        ...candidate,
        name: `Candidate ${i + 1}`,
        input: replaceAlloy(input, candidate.alloy.weight_text, `Candidate ${i + 1}`),
      })),
      { ...result.start, name: "Start", input },
    ];
  const controls = (
    <>
      <AlloyPanel title="Starting alloy" />
      <ObjectivePanel />
      <ConstraintsPanel amounts={amounts} applied={result?.limits} />
      {objectiveSpec.value.objective === "resistant" ? <ServicePanel /> : <EnvironmentPanel />}
      <PricesPanel symbols={[...amounts.keys()]} />
      <TextsPanel />
      <ModelsPanel />
    </>
  );
  return (
    <LongWorkbench controls={controls}>
      <ModelNote />
      <Panel
        title="Candidates"
        busy={task.busy || start.busy}
        actions={rows && <CandidateExport rows={rows} request={task.value?.request} />}
      >
        <TaskStatus task={task} label="Optimising" />
        {task.value && rows && <Candidates {...task.value} rows={rows} />}
      </Panel>
      {result && <MeltPanel result={result} busy={task.busy} />}
      {hasPhaseRequirement() && <FailedMeltsPanel candidates={result?.candidates ?? []} />}
      {result && (
        <Panel title="Trajectory">
          <TrajectoryFigures
            result={result}
            input={input}
            live={
              task.busy && task.value?.request.objective === request?.objective
                ? live.items
                : undefined
            }
          />
        </Panel>
      )}
      <Panel title="Trade-off" busy={task.busy} actions={<FrontChoice />}>
        {task.value && <FrontFigure {...task.value} />}
      </Panel>
      {result && rows && (
        <NearestPanel
          rows={rows}
          selectedIndex={nearestRowIndex}
          quantity={result.performance.name}
          busy={task.busy}
        />
      )}
    </LongWorkbench>
  );
}
