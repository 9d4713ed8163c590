import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Exploration, ExploreRequest } from "../../../wasm/types.ts";
import { Figure } from "../../charts/figure.tsx";
import { callCore } from "../../engine/call.ts";
import { getCatalogue, getPhaseLabels } from "../../engine/catalogue.ts";
import { type TaskContext, useCall } from "../../engine/hooks.ts";
import { hasMeasurements } from "../../engine/resources.ts";
import { AlloyPanel } from "../../inputs/alloy.tsx";
import { alloyInput } from "../../state/inputs.ts";
import { bindProperty, bindSignal, toOptions } from "../../ui/bind.ts";
import { NoMeasurements } from "../../ui/evidence.tsx";
import { Checkbox, NumberField, Segmented, Select, TextField } from "../../ui/fields.tsx";
import { formatCount } from "../../ui/format.ts";
import { Panel } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { SourcePanel } from "../batch/source.tsx";
import { useDebouncedTask } from "../shared/debounced-task.ts";
import { type Grouping, groupByClass, groupByLabel, listRowIndices } from "../shared/records.ts";
import { LongWorkbench } from "../shared/workbench.tsx";
import {
  createComponentsChart,
  createIntermetallicFractionChart,
  createLoadingsChart,
  createPairsChart,
  createVarianceChart,
  type Selection,
} from "./charts.ts";
import { filterRows } from "./filter.ts";
import * as state from "./state.ts";
import { exploreUserTable, UserTableColumns, userTable } from "./user-table.tsx";

const SOURCES = toOptions({
  phase: "Measured phases",
  pitting: "Measured corrosion",
  grades: "The built-in grades",
  batch: "My own table",
});
const FEATURES = toOptions({
  paper: "Mole fractions and six properties",
  descriptors: "Every descriptor",
});
const getColouringLabels = (): Record<string, string> => ({
  ...getPhaseLabels(),
  material_class: "Alloy class",
});
const PLANES = toOptions({ "12": "1 and 2", "13": "1 and 3", "23": "2 and 3" });
const DEFAULT_PAIR_COUNT = 4;

/** The colourings for which the table has any value. */
function listColourings({ columns }: Exploration): string[] {
  const hasValues = (name: string): boolean =>
    columns[name]?.some((value) => !Number.isNaN(value)) ?? false;
  return toOptions(getColouringLabels())
    .map(({ id }) => id)
    .filter(hasValues);
}

function createGrouping({ columns }: Exploration, colouring: string): Grouping {
  return colouring === "material_class"
    ? groupByClass(columns, getCatalogue().classes)
    : groupByLabel(columns, colouring, getColouringLabels()[colouring] ?? colouring);
}

function ComponentsPanel({
  selection,
  busy,
}: {
  selection: Selection;
  busy: boolean;
}): JSX.Element {
  const { result, rows } = selection;
  const plane = state.plane.value;
  const numbers = [...plane].map(Number);
  return (
    <Panel
      title="Map of the alloys"
      busy={busy}
      actions={
        <Segmented label="Components" hideLabel options={PLANES} {...bindSignal(state.plane)} />
      }
    >
      <Figure
        chart={() => createComponentsChart(selection, numbers)}
        dependencies={[selection, plane]}
      />
      <p class="note">
        Showing {rows.length.toLocaleString("en")} of{" "}
        {formatCount(listRowIndices(result.columns).length, "row")}. The components are those of all
        the rows. Click a point to open it in Predict.
      </p>
      <div class="columns">
        {numbers.map((number) => (
          <Figure
            key={number}
            chart={() => createLoadingsChart(result, number)}
            dependencies={[result]}
          />
        ))}
        <Figure chart={() => createVarianceChart(result)} dependencies={[result]} />
      </div>
    </Panel>
  );
}

function PairsPanel({ selection, busy }: { selection: Selection; busy: boolean }): JSX.Element {
  const all = selection.result.pair_columns;
  const selected = state.pairs.value ?? all.slice(0, DEFAULT_PAIR_COUNT).map(({ name }) => name);
  const visible = all.filter(({ name }) => selected.includes(name));
  return (
    <Panel title="Pairs of properties" busy={busy}>
      <div class="row">
        {all.map(({ name, label }) => (
          <Checkbox
            key={name}
            label={label}
            value={selected.includes(name)}
            onChange={(on) => {
              state.pairs.value = on
                ? [...selected, name]
                : selected.filter((other) => other !== name);
            }}
          />
        ))}
      </div>
      {visible.length < 2 ? (
        <p class="note">Choose at least two properties.</p>
      ) : (
        <Figure
          chart={() => createPairsChart(selection, visible)}
          dependencies={[selection, selected.join()]}
        />
      )}
    </Panel>
  );
}

function Results({
  result,
  colouring,
  busy,
}: {
  result: Exploration;
  colouring: string;
  busy: boolean;
}): JSX.Element {
  const filter = state.filter.value;
  const selection = useMemo(
    () => ({
      result,
      rows: filterRows(result.columns, filter),
      grouping: createGrouping(result, colouring),
      isPublished: ["phase", "pitting"].includes(state.source.peek()),
    }),
    [result, filter, colouring],
  );
  return (
    <>
      <ComponentsPanel selection={selection} busy={busy} />
      <PairsPanel selection={selection} busy={busy} />
      {result.by_element_count.length > 0 && (
        <Panel title="Do more elements mean fewer intermetallics?" busy={busy}>
          <Figure chart={() => createIntermetallicFractionChart(result)} dependencies={[result]} />
          <p class="note">Over all the labelled rows; their number is in brackets.</p>
        </Panel>
      )}
    </>
  );
}

/** Null where there is nothing to explore yet. */
function createTableRequest(): (ExploreRequest & { version?: number }) | null {
  const source = state.source.value;
  if (source === "grades") return {};
  if (source !== "batch") return hasMeasurements ? { measurements: source } : null;
  return (
    userTable.value && {
      measurements: userTable.value.request.name,
      version: userTable.value.version,
    }
  );
}

export function View(): JSX.Element {
  const parsedAlloy = useCall("read_alloy", alloyInput.value);
  const table = createTableRequest();
  const isAlloyParsed = parsedAlloy.value || parsedAlloy.error;
  const task = useDebouncedTask(
    table && isAlloyParsed
      ? {
          ...table,
          labels: true,
          features: state.features.value,
          alloy: parsedAlloy.value?.weight_text,
        }
      : null,
    ({ version, ...request }, context: TaskContext) =>
      version ? exploreUserTable(request, context) : callCore("explore", request, context),
  );
  const result = task.value?.result;
  const availableColourings = useMemo(() => (result ? listColourings(result) : []), [result]);
  const colouring = availableColourings.includes(state.colouring.value)
    ? state.colouring.value
    : "material_class";
  const isUserTable = state.source.value === "batch";
  const controls = (
    <>
      <Panel title="Data" busy={!isAlloyParsed}>
        <Select label="Alloys" options={SOURCES} {...bindSignal(state.source)} />
        <Select
          label="Features of the components"
          options={FEATURES}
          {...bindSignal(state.features)}
        />
        {result && (
          <Select
            label="Colour by"
            options={availableColourings.map((id) => ({
              id,
              label: getColouringLabels()[id] ?? id,
            }))}
            {...bindSignal(state.colouring)}
            value={colouring}
          />
        )}
      </Panel>
      {isUserTable && <SourcePanel />}
      <Panel title="Filter">
        <div class="fields">
          <TextField
            label="Holds these elements"
            placeholder="Al Cr"
            {...bindProperty(state.filter, "elements")}
          />
          <TextField label="Name, class or source" {...bindProperty(state.filter, "text")} />
          <NumberField label="Elements at least" {...bindProperty(state.filter, "fewest")} />
          <NumberField label="Elements at most" {...bindProperty(state.filter, "most")} />
        </div>
      </Panel>
      <AlloyPanel title="Alloy to mark" />
    </>
  );
  return (
    <LongWorkbench controls={controls}>
      {!table &&
        (isUserTable ? (
          <p class="message">Paste a table or choose a file. It stays on this machine.</p>
        ) : (
          <NoMeasurements />
        ))}
      {isUserTable && <UserTableColumns />}
      {result && <Results result={result} colouring={colouring} busy={task.busy} />}
      <TaskStatus task={task} label="Exploring" />
    </LongWorkbench>
  );
}
