/** The predicted potentials against temperature, with the measurements on similar samples. */
import type { JSX } from "preact";
import type { Evidence, PredictRequest, Sweep } from "../../../wasm/types.ts";
import { INTERVAL_LABEL } from "../../charts/axes.ts";
import { type Chart, computeExtent } from "../../charts/chart.ts";
import { Figure } from "../../charts/figure.tsx";
import { createLineChart, type LineSeries, type MarkerSeries } from "../../charts/line.ts";
import { callCore } from "../../engine/call.ts";
import { findOutput, getUnitLabel } from "../../engine/catalogue.ts";
import type { TaskContext } from "../../engine/hooks.ts";
import { hasMeasurements } from "../../engine/resources.ts";
import { currentInput } from "../../state/inputs.ts";
import { type PredictionInput, toRequest } from "../../state/prediction-input.ts";
import { toEvidenceSample } from "../../ui/evidence.tsx";
import { formatPrediction, truncateText } from "../../ui/format.ts";
import { TaskStatus } from "../../ui/status.tsx";
import { createSweepPoints } from "../maps/charts.ts";
import { useDebouncedTask } from "../shared/debounced-task.ts";

const DEFAULT_RANGE_C = [0, 100];
const STEP_COUNT = 101;
/** Neighbours are nearest in temperature too, so they are searched for across the axis. */
const SEARCH_TEMPERATURES_C = [20, 50, 80];
const NEIGHBOUR_COUNT = 15;

interface Props {
  /** The names of the outputs that are potentials. The first gets its interval drawn. */
  outputs: string[];
  temperature: number;
  criticalTemperature: number | null;
}

interface Curve {
  sweep: Sweep;
  records: Evidence[];
}

function createSweepRequest(request: PredictRequest, quantity: string, temperature: number) {
  const [from, to] = computeExtent([...DEFAULT_RANGE_C, temperature]);
  return { ...request, quantity, x: { variable: "temperature_c", from, to, steps: STEP_COUNT } };
}

async function loadCurves(
  { request, outputs, temperature }: Props & { request: PredictRequest },
  context: TaskContext,
): Promise<Curve[]> {
  const searches = (hasMeasurements ? SEARCH_TEMPERATURES_C : []).map((temperature_c) => {
    const overrides = {
      temperature: undefined,
      temperature_c,
      phase_model: "none",
      lab: undefined,
    };
    const options = { signal: context.signal, worker: "background" } as const;
    return callCore("predict", { ...request, ...overrides, evidence: NEIGHBOUR_COUNT }, options);
  });
  const predictions = await Promise.all(searches);
  const curves = outputs.map(async (name) => {
    const near = predictions
      .flatMap(({ pitting }) => pitting?.outputs[name]?.evidence ?? [])
      .filter((record) => record.is_similar);
    return {
      sweep: await callCore("sweep", createSweepRequest(request, name, temperature), context),
      records: [...new Map(near.map((record) => [record.id, record])).values()],
    };
  });
  return Promise.all(curves);
}

function createMarkers({ sweep, records }: Curve, style: number): MarkerSeries[] {
  const label = sweep.quantity.label.toLowerCase();
  const createSeries = (name: string, shape: MarkerSeries["shape"], kept: Evidence[]) => ({
    name,
    shape,
    style,
    points: kept.map((record) => ({
      x: record.temperature_c,
      y: record.value ?? Number.NaN,
      name: truncateText(record.summary, 200),
      getInput: () => toEvidenceSample(record),
    })),
  });
  const isExact = (record: Evidence): boolean => !record.is_lower_bound && !record.is_upper_bound;
  return [
    createSeries(`Measured ${label} of similar alloys`, "circle", records.filter(isExact)),
    createSeries(
      `Measured: ${label} above this`,
      "triangle",
      records.filter((record) => record.is_lower_bound),
    ),
  ];
}

function createChart(curves: Curve[], props: Props, input: PredictionInput): Chart {
  const { temperature, criticalTemperature } = props;
  const series = curves.map(({ sweep }, index): LineSeries => {
    const request = createSweepRequest(toRequest(input), sweep.quantity.name, temperature);
    const points = createSweepPoints(sweep, request, input);
    return {
      name: sweep.quantity.label,
      points: index === 0 ? points : points.map(({ low: _, high: __, ...point }) => point),
    };
  });
  const points = series[0]?.points ?? [];
  const domain = computeExtent(points.map(({ x }) => x));
  const [low, high] = computeExtent(
    series.flatMap((each) =>
      each.points.flatMap((point) => [point.y, point.low ?? point.y, point.high ?? point.y]),
    ),
  );
  const x = criticalTemperature ?? Number.NaN;
  const guide = {
    name: `Critical pitting temperature, ${formatPrediction("cpt", x)} °C`,
    points: [low, high].map((y) => ({ x, y })),
  };
  const [current] = points.toSorted(
    (a, b) => Math.abs(a.x - temperature) - Math.abs(b.x - temperature),
  );
  const chart = createLineChart({
    title: "Potential against temperature",
    description:
      "The predicted potentials in this water, with measurements on similar alloys in similar waters.",
    x: { label: "Temperature", unit: "°C", domain },
    y: {
      label: "Potential",
      unit: getUnitLabel(input.potentialUnit),
      resolution: findOutput("potential")?.resolution,
    },
    series,
    markers: curves.flatMap(createMarkers),
    bandName: INTERVAL_LABEL,
    guides: x > domain[0] && x < domain[1] ? [guide] : [],
    highlight: current && { name: "Your water", x: temperature, y: current.y },
  });
  return { ...chart, variedConditions: ["temperature_c"] };
}

export function TemperatureChart(props: Props): JSX.Element {
  const task = useDebouncedTask({ ...props, request: toRequest(currentInput.value) }, loadCurves);
  const completed = task.value;
  return (
    <div class="temperature-chart" aria-busy={task.busy}>
      {completed && (
        <Figure
          chart={() => createChart(completed.result, completed.request, completed.input)}
          dependencies={[completed]}
          input={completed.input}
        />
      )}
      {completed && hasMeasurements && (
        <p class="note">
          {completed.result.some(({ records }) => records.length > 0)
            ? "The points are tests on nearly this alloy in nearly this water."
            : "No test on nearly this alloy in nearly this water is in the data, so the chart has no points."}
        </p>
      )}
      <TaskStatus task={task} />
    </div>
  );
}
