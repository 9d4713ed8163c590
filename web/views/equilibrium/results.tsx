/** The transition temperatures, and the phases at one temperature. */
import type { JSX } from "preact";
import type { Columns, EquilibriumDiagram, RequestOf } from "../../../wasm/types.ts";
import { useCall } from "../../engine/hooks.ts";
import { NumberField } from "../../ui/fields.tsx";
import { formatFixed, formatSentence, formatSignificant } from "../../ui/format.ts";
import { Panel, Table } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { temperatureC } from "./state.ts";

const formatTemperature = (value: number): string => `${Math.round(value)}\u00a0°C`;

/** Trace amounts keep two significant digits. */
function formatAmount(percent: number): string {
  if (percent < 0.0005) return "0";
  return percent < 1 ? formatSignificant(percent, percent < 0.01 ? 1 : 2) : formatFixed(percent, 1);
}

export function getTableTemperature({
  annealing_window,
  temperature_c,
}: EquilibriumDiagram): number {
  const [low = 0, high = 0] = annealing_window
    ? [annealing_window.min_c, annealing_window.max_c]
    : [temperature_c[0], temperature_c.at(-1)];
  return temperatureC.value ?? 10 * Math.round((low + high) / 20);
}

export function Summary({ diagram }: { diagram: EquilibriumDiagram }): JSX.Element {
  const { annealing_window: window, solidus_c, liquidus_c } = diagram;
  return (
    <p>
      {window ? (
        <>
          <strong>
            Solution-annealing window: {Math.round(window.min_c)} to{" "}
            {formatTemperature(window.max_c)}
          </strong>{" "}
          ({window.structure.toLowerCase().replace(/\b[fbh]c[cp]\b/, (name) => name.toUpperCase())}
          ). Precipitates dissolve slowly near its lower end, so anneal well inside it, follow the
          grade’s standard where there is one, and cool quickly.
        </>
      ) : (
        <strong>No temperature gives a solid solution free of precipitates to anneal in.</strong>
      )}{" "}
      {solidus_c !== null && `Solidus ${formatTemperature(solidus_c)}. `}
      {liquidus_c !== null && `Liquidus ${formatTemperature(liquidus_c)}.`}
    </p>
  );
}

export function RangesPanel({
  diagram,
  busy,
}: {
  diagram: EquilibriumDiagram;
  busy: boolean;
}): JSX.Element {
  const { phases, temperature_c } = diagram;
  return (
    <Panel title="Where each phase is stable" busy={busy}>
      <Table label="Stability ranges">
        <thead>
          <tr>
            <th>Phase</th>
            {["Lowest (°C)", "Highest (°C)", "Maximum (mol%)"].map((header) => (
              <th key={header} class="num">
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {phases.map(({ phase_name, min_c, max_c, solvus_c, max_mole_fraction }) => (
            <tr key={phase_name}>
              <th scope="row">{phase_name}</th>
              <td class="num">
                {min_c === temperature_c[0] && "below "}
                {Math.round(min_c)}
              </td>
              <td class="num">
                {max_c === temperature_c.at(-1) && "above "}
                {solvus_c !== null && <span class="note">solvus </span>}
                {Math.round(max_c)}
              </td>
              <td class="num">{formatAmount(100 * max_mole_fraction)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Panel>
  );
}

function CompositionTable({ columns }: { columns: Columns }): JSX.Element {
  const getNumber = (name: string, row: number): number => Number(columns[name]?.[row]);
  const symbols = Object.keys(columns)
    .filter((name) => /^[A-Z]/.test(name))
    .sort((first, second) => getNumber(second, 0) - getNumber(first, 0));
  return (
    <Table label="Phase compositions">
      <thead>
        <tr>
          <th>Phase</th>
          {["mol%", "PREN", ...symbols].map((header) => (
            <th key={header} class="num">
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {(columns.phase_name as string[]).map((name, row) => (
          <tr key={`${name}${getNumber("mole_fraction", row)}`}>
            <th scope="row">
              {name}{" "}
              {columns.phase?.[row] !== name.toUpperCase() && (
                <span class="note">{columns.phase?.[row]}</span>
              )}
            </th>
            <td class="num">{formatAmount(100 * getNumber("mole_fraction", row))}</td>
            <td class="num">{formatFixed(getNumber("pren", row), 1)}</td>
            {symbols.map((symbol) => (
              <td key={symbol} class="num">
                {formatAmount(getNumber(symbol, row))}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

interface PointProps {
  request: RequestOf<"equilibrium">;
  diagram: EquilibriumDiagram;
}

export function PointPanel({ request, diagram }: PointProps): JSX.Element {
  const temperature_c = getTableTemperature(diagram);
  const task = useCall("equilibrium", { ...request, temperature_c });
  const setTemperature = (value: number | null): void => {
    temperatureC.value = value;
  };
  const result = task.error ? undefined : task.value;
  return (
    <Panel title="Phases at one temperature" busy={task.busy}>
      <div class="temperature-choice">
        <NumberField
          label="Metal temperature"
          unsigned
          placeholder={`${temperature_c}`}
          value={temperatureC.value}
          onChange={setTemperature}
        >
          °C
        </NumberField>
        <input
          type="range"
          aria-label="Metal temperature slider"
          min={diagram.temperature_c[0]}
          max={diagram.temperature_c.at(-1)}
          step={5}
          value={temperature_c}
          onInput={(event) => setTemperature(event.currentTarget.valueAsNumber)}
        />
      </div>
      <TaskStatus task={task} />
      {result && <CompositionTable columns={result.columns} />}
      {result?.cautions
        .filter((caution) => !diagram.cautions.includes(caution))
        .map((caution) => (
          <p key={caution} class="message">
            {formatSentence(caution)}
          </p>
        ))}
      <p class="note">
        Elements are in wt% of each phase. Pitting starts in the matrix phase with the lowest PREN:
        a precipitate with a high one has taken its Cr and Mo from the matrix.
      </p>
    </Panel>
  );
}
