import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { AlloyscopeError } from "../../../wasm/error.ts";
import { exportTable } from "../../files/sheets.ts";
import { EnvironmentPanel } from "../../inputs/environment.tsx";
import { ModelsPanel } from "../../inputs/models.tsx";
import { TextsPanel } from "../../inputs/texts.tsx";
import { currentInput, environment, openInPredict } from "../../state/inputs.ts";
import { showNotice } from "../../state/notices.ts";
import {
  type PredictionInput,
  toConditions,
  toModelOptions,
} from "../../state/prediction-input.ts";
import type { Amount, ServiceInput } from "../../state/schemas.ts";
import { serviceConditions } from "../../state/service-conditions.ts";
import { bindSignal } from "../../ui/bind.ts";
import { Checkbox, clearSharedDrafts, Segmented } from "../../ui/fields.tsx";
import { Disclosure, Panel } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { ModelNote } from "../shared/model-note.tsx";
import { LongWorkbench } from "../shared/workbench.tsx";
import { AlloyList, entries, toEntryInput } from "./alloys.tsx";
import { ServiceFields, useWaterPresets } from "./conditions.tsx";
import { LimitFigure, PotentialFigure } from "./figures.tsx";
import { LaboratoryRanking } from "./laboratory.tsx";
import { Report } from "./report.tsx";
import { RuleTable } from "./rules.tsx";
import { WaterSliders } from "./sliders.tsx";
import { loadSelection, type SelectionResults, scope, showsReport } from "./state.ts";
import {
  CautionList,
  listRows,
  Recommendation,
  type SelectionRow,
  SelectionTable,
} from "./table.tsx";
import { useThrottledTask } from "./throttled-task.ts";

const SCOPES = [
  { id: "all", label: "All grades" },
  { id: "shortlist", label: "Shortlist" },
] as const;
const COLLAPSED_ROW_COUNT = 8;

interface ResultsProps extends SelectionResults {
  input: PredictionInput;
  service: ServiceInput;
  busy: boolean;
}

function setAmount(key: "temperature" | "chloride", amount: Amount): void {
  clearSharedDrafts();
  environment.value = { ...environment.peek(), [key]: amount };
}

function ShortlistCheckbox({ grade }: SelectionRow): JSX.Element {
  const others = entries.value.filter(({ alloy }) => alloy !== grade);
  return (
    <Checkbox
      label={grade}
      value={others.length < entries.value.length}
      onChange={(isListed) => {
        entries.value = isListed ? [...others, { alloy: grade }] : others;
      }}
    />
  );
}

function Ranking({ ranking, charted, chartedEntries, input, busy }: ResultsProps): JSX.Element {
  const [isExpanded, setIsExpanded] = useState(false);
  const rows = listRows(ranking);
  const isShortlist = ranking === charted;
  // At most two of a family, so that near-identical grades do not fill the collapsed table.
  const leadingRows = rows
    .filter((row) => rows.filter(({ family }) => family === row.family).indexOf(row) < 2)
    .slice(0, COLLAPSED_ROW_COUNT)
    .filter(({ verdict }) => verdict === rows[0]?.verdict || verdict === "marginal");
  const isVisible = (row: SelectionRow): boolean =>
    isShortlist ||
    isExpanded ||
    leadingRows.includes(row) ||
    chartedEntries.some(({ alloy }) => alloy === row.grade);
  const renderLink = ({ grade }: SelectionRow, row: number): JSX.Element => {
    const entry = chartedEntries[charted.details?.[row]?.index ?? 0] ?? { alloy: grade };
    return (
      <button
        type="button"
        class="link-button"
        title="Open in Predict"
        onClick={() => openInPredict(toEntryInput(entry, input))}
      >
        {grade}
      </button>
    );
  };
  const saveTable = (): void => {
    const cells = rows.map((row) =>
      Object.values(row).map((cell) => (Number.isNaN(cell) ? null : cell)),
    );
    exportTable("selection", "csv", [Object.keys(ranking.columns), ...cells]).catch(
      (error: Error) => showNotice(`The CSV file could not be made: ${error.message}`),
    );
  };
  const openReport = (): void => {
    showsReport.value = true;
  };
  const actions = (
    <>
      <button type="button" onClick={saveTable}>
        Save as CSV
      </button>
      <button type="button" onClick={openReport}>
        Report
      </button>
    </>
  );
  return (
    <Panel title="Verdicts" busy={busy} actions={actions}>
      <Segmented label="Alloys to rank" hideLabel options={SCOPES} {...bindSignal(scope)} />
      <Recommendation rows={rows} />
      <SelectionTable
        rows={rows.filter(isVisible)}
        renderName={isShortlist ? renderLink : (row) => <ShortlistCheckbox {...row} />}
      />
      <p class="note prose">
        {!isShortlist && (
          <button type="button" class="link-button" onClick={() => setIsExpanded(!isExpanded)}>
            {isExpanded ? "Show fewer." : `Show all ${rows.length} grades.`}
          </button>
        )}{" "}
        {!isShortlist && "Tick a grade to chart it. "}
        Marginal means that published limits disagree. Cost is that of the raw materials, which
        understates the price of titanium and nickel alloys.
      </p>
    </Panel>
  );
}

function Results(props: ResultsProps): JSX.Element {
  const { charted, input, service, busy } = props;
  return (
    <>
      <Ranking {...props} />
      <Panel title="Limits" busy={busy}>
        <WaterSliders
          temperatureC={charted.temperature_c}
          chloridePpm={charted.chloride_ppm}
          onTemperatureChange={(celsius) => setAmount("temperature", [celsius, "C"])}
          onChlorideChange={(ppm) => setAmount("chloride", [ppm, "ppm"])}
        />
        <LimitFigure selection={charted} input={input} service={service} />
        <PotentialFigure selection={charted} input={input} />
        <p class="note prose">
          An alloy is resistant while the corrosion potential stays below its service limit. The
          laboratory potentials are predicted for a short test of a clean surface, and overrate high
          alloys in crevices. Lean grades serve in dilute water even above their repassivation
          potential, because attack rarely starts there.
        </p>
      </Panel>
      <Panel title="Assumptions and cautions" busy={busy}>
        <ul class="plain-list">
          {charted.assumptions.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
        <h3>Not covered by the verdicts</h3>
        <CautionList rows={listRows(charted)} />
        <Disclosure title="Engineering rules and their sources">
          <RuleTable />
        </Disclosure>
      </Panel>
    </>
  );
}

export function View(): JSX.Element {
  const input = currentInput.value;
  const service = serviceConditions.value;
  const request = {
    ...toConditions(input),
    ...toModelOptions(input),
    ...service,
    prices: input.prices,
  };
  const task = useThrottledTask(
    async (context) => ({
      ...(await loadSelection(request, entries.value, scope.value === "all", context)),
      input,
      service,
    }),
    [request, entries.value, scope.value],
  );
  const presets = useWaterPresets();
  const isModelUnsuitable = task.error instanceof AlloyscopeError && task.error.code === "model";
  if (showsReport.value && task.value) return <Report {...task.value} busy={task.busy} />;
  return (
    <LongWorkbench
      controls={
        <>
          <EnvironmentPanel presets={presets}>
            <ServiceFields />
          </EnvironmentPanel>
          <AlloyList />
          <TextsPanel />
          <ModelsPanel />
        </>
      }
    >
      <ModelNote />
      {task.value && <Results {...task.value} busy={task.busy} />}
      {isModelUnsuitable ? (
        <p class="message">
          This model predicts no critical temperature, so it gives no verdicts and only ranks the
          shortlist.
        </p>
      ) : (
        <TaskStatus task={task} label={task.value ? undefined : "Assessing"} />
      )}
      {(scope.value === "shortlist" || isModelUnsuitable) && <LaboratoryRanking />}
    </LongWorkbench>
  );
}
