import type { JSX } from "preact";
import { AlloyscopeError } from "../../../wasm/error.ts";
import type {
  AlloyInput,
  Grid,
  MapRequest,
  SweepRequest,
  TernaryRequest,
} from "../../../wasm/types.ts";
import type { Chart } from "../../charts/chart.ts";
import { Figure } from "../../charts/figure.tsx";
import { callCore } from "../../engine/call.ts";
import { listOutputs } from "../../engine/catalogue.ts";
import { type TaskContext, useTask } from "../../engine/hooks.ts";
import { AlloyPanel } from "../../inputs/alloy.tsx";
import { EnvironmentPanel } from "../../inputs/environment.tsx";
import { ModelsPanel } from "../../inputs/models.tsx";
import { PricesPanel } from "../../inputs/prices.tsx";
import { TextsPanel } from "../../inputs/texts.tsx";
import {
  alloyInput,
  conditions,
  currentInput,
  pittingModel,
  predictionOptions,
  prices,
  sample,
} from "../../state/inputs.ts";
import { type PredictionInput, toSampleRequest } from "../../state/prediction-input.ts";
import { formatSentence } from "../../ui/format.ts";
import { Panel } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { mapSequentially, useDebouncedTask } from "../shared/debounced-task.ts";
import { ModelNote } from "../shared/model-note.tsx";
import { LongWorkbench } from "../shared/workbench.tsx";
import {
  createMapChart,
  createSweepChart,
  createTernaryChart,
  findUserPoint,
  type UserSample,
} from "./charts.ts";
import { PlotPanel } from "./controls.tsx";
import * as state from "./state.ts";
import "./maps.css";

const CURVE_STEPS = 101;
const MAP_STEPS = 100;

type Plot =
  | { kind: "curve"; request: SweepRequest }
  | { kind: "heat"; request: MapRequest }
  | { kind: "ternary"; request: TernaryRequest };

async function parsePlottedAlloy(input: AlloyInput): Promise<state.PlottedAlloy> {
  try {
    return await callCore("read_alloy", input);
  } catch (error) {
    if (error instanceof AlloyscopeError && error.suggestion?.kind === "sweep") return "formula";
    throw error;
  }
}

function createPlot(plottedAlloy: state.PlottedAlloy, quantity: string): Plot {
  const kind = state.kind.value;
  const hasPrices = Object.keys(prices.value).length > 0;
  const options = {
    ...predictionOptions.value,
    quantity,
    ...(hasPrices && { prices: prices.value }),
  };
  if (kind === "ternary") {
    const parsedAlloy = plottedAlloy === "formula" ? undefined : plottedAlloy;
    const rest = parsedAlloy && state.keepOthers.value ? sample.value : conditions.value;
    const corner_basis = state.amountBasis.value ?? parsedAlloy?.basis;
    return {
      kind,
      request: { ...rest, ...options, corners: state.resolveCorners(plottedAlloy), corner_basis },
    };
  }
  const [x, y] = state.resolveRanges(plottedAlloy);
  const request = { ...sample.value, ...options };
  if (kind === "curve")
    return { kind, request: { ...request, x: state.createAxisRequest(x, CURVE_STEPS) } };
  return {
    kind,
    request: {
      ...request,
      x: state.createAxisRequest(x, MAP_STEPS),
      y: state.createAxisRequest(y, MAP_STEPS),
    },
  };
}

/** Nothing for a formula with an x, or for a section that leaves the alloy out. */
async function parseUserSample(
  request: Plot["request"],
  input: PredictionInput,
): Promise<UserSample | undefined> {
  const { alloy } = request;
  if (alloy === undefined || (await parsePlottedAlloy({ alloy })) === "formula") return undefined;
  return callCore("predict", {
    ...toSampleRequest(input),
    pitting_model: "none",
    phase_model: "none",
  });
}

async function computePlot(
  { kind, request }: Plot,
  context: TaskContext,
): Promise<{ grid?: Grid; chart: Chart }> {
  const input = currentInput.peek();
  const userSample = await parseUserSample(request, input);
  if (kind === "ternary") {
    const grid = await callCore("ternary", request, context);
    return { grid, chart: createTernaryChart(grid, request, input, userSample) };
  }
  if (kind === "heat") {
    const grid = await callCore("map", request, context);
    return { grid, chart: createMapChart(grid, request, input, userSample) };
  }
  if (request.quantity !== state.ALL_PHASES) {
    const grid = await callCore("sweep", request, context);
    return {
      grid,
      chart: createSweepChart(
        [grid],
        request,
        input,
        userSample && findUserPoint(grid, userSample),
      ),
    };
  }
  const phases = listOutputs("probability").map(({ name }) => name);
  const sweeps = await mapSequentially(phases, context, (quantity, stepContext) =>
    callCore("sweep", { ...request, quantity }, stepContext),
  );
  return {
    grid: sweeps[0],
    chart: createSweepChart(sweeps, { ...request, quantity: phases[0] }, input),
  };
}

export function View(): JSX.Element {
  const parseTask = useTask(() => parsePlottedAlloy(alloyInput.value), [alloyInput.value]);
  const plottedAlloy = parseTask.value;
  const showsAllPhases = state.quantity.value === state.ALL_PHASES;
  const quantity =
    showsAllPhases && state.kind.value !== "curve" ? "p_intermetallic" : state.quantity.value;
  const task = useDebouncedTask(
    plottedAlloy ? createPlot(plottedAlloy, quantity) : null,
    computePlot,
  );
  const symbols =
    typeof plottedAlloy === "object" ? plottedAlloy.elements.map(({ symbol }) => symbol) : [];
  const plotResult = task.value?.result;
  return (
    <LongWorkbench
      controls={
        <>
          <AlloyPanel allowVariables />
          <PlotPanel plottedAlloy={plottedAlloy} quantity={quantity} />
          <EnvironmentPanel />
          {quantity === "cost_usd_kg" && <PricesPanel symbols={symbols} />}
          <TextsPanel />
          <ModelsPanel />
        </>
      }
    >
      <ModelNote />
      <Panel title="Map" busy={task.busy || parseTask.busy}>
        {parseTask.error && <p class="note">The map follows once the alloy can be read.</p>}
        {plotResult && (
          <Figure
            chart={() => plotResult.chart}
            dependencies={[plotResult]}
            input={task.value?.input}
          />
        )}
        {plotResult?.grid?.reason && (
          <p class="note">Where there is no prediction: {formatSentence(plotResult.grid.reason)}</p>
        )}
        {plotResult && quantity === "potential" && pittingModel.value === "pitting" && (
          <p class="note">
            On a plateau the alloy does not pit, and the value is where a scan ends. Show a critical
            temperature to compare such alloys.
          </p>
        )}
        {plotResult && <p class="note">Click a point to open that alloy in Predict.</p>}
        <TaskStatus task={task} label="Mapping" />
      </Panel>
    </LongWorkbench>
  );
}
