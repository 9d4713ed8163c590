/** The figures that come first: independent data, and each lead over the peer with its interval. */
import type { JSX } from "preact";
import {
  describeLead,
  type HeldOutScore,
  type ShippedTarget,
} from "../../../models/results/types.ts";
import { getPhaseLabels } from "../../engine/catalogue.ts";
import { formatFixed, formatSentence, formatSigned } from "../../ui/format.ts";
import { Panel, Table } from "../../ui/layout.tsx";
import { COMPARISONS, getScores, HELD_OUT_SCORES, PREVIOUS_ACCURACY } from "./results.ts";

function TextTable({
  label,
  headers,
  rows,
}: {
  label: string;
  headers: string[];
  rows: string[][];
}): JSX.Element {
  return (
    <Table label={label}>
      <thead>
        <tr>
          {headers.map((header) => (
            <th key={header}>{header}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([first, ...cells], index) => (
          <tr key={index}>
            <th scope="row">{first}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function CompilationsPanel(): JSX.Element {
  const { metrics, subsets } = getScores("phase", "compilation") ?? {};
  const parts = { All: metrics, "Four or more elements": subsets?.four_or_more_elements };
  const rows = Object.entries(parts).map(([name, part]) => {
    const positive = part?.positive_share ?? Number.NaN;
    const accuracies = [part?.accuracy, PREVIOUS_ACCURACY[name], Math.max(positive, 1 - positive)];
    return [name, formatFixed(part?.rows), ...accuracies.map((value) => formatFixed(value, 3))];
  });
  return (
    <Panel title="Accuracy on a compilation that the model has not seen">
      <p class="prose">
        Each of five published compilations was held out in turn, and every repeat of its alloys was
        removed from training. This is the closest test to your own new alloy. It also guided the
        choice of training data, so it is somewhat optimistic.
      </p>
      <TextTable
        label="Accuracy of the intermetallic label with whole compilations held out"
        headers={["Alloys", "Records", "Default model", "Release 0.1", "Always the commoner label"]}
        rows={rows}
      />
    </Panel>
  );
}

function HeldOutRow({ score }: { score: HeldOutScore }): JSX.Element {
  const { measure, data, is_independent, unit, ours, peer, low, high } = score;
  const decimals = unit === "mV" ? 0 : 1;
  const formatError = (value: number): string => `${formatFixed(value, decimals)}\u00a0${unit}`;
  return (
    <tr>
      <td class="full-row">
        <b>{measure}</b>
        <div class="note">
          {data}.{" "}
          {is_independent
            ? "The model's form was chosen on other rows."
            : "They also guided the design."}
        </div>
      </td>
      <td class="num" data-unit="(default model)">
        <b>{formatError(ours)}</b>
      </td>
      <td class="num" data-unit="(extra trees)">
        {formatError(peer)}
      </td>
      <td class="full-row">
        {low === null || high === null
          ? "Not tested."
          : formatSentence(
              `${describeLead({ metric: "mae", low, high })} (${formatSigned(low, decimals)} to ${formatSigned(high, decimals)}\u00a0${unit})`,
            )}
      </td>
    </tr>
  );
}

function PublicationsPanel(): JSX.Element {
  return (
    <Panel title="Accuracy on publications that the model has not seen">
      <Table label="Mean absolute error with whole publications held out" stacked>
        <thead>
          <tr>
            <th>Mean absolute error</th>
            <th class="num">Default model</th>
            <th class="num">Extra trees</th>
            <th>Difference</th>
          </tr>
        </thead>
        <tbody>
          {HELD_OUT_SCORES.map((score) => (
            <HeldOutRow key={score.measure} score={score} />
          ))}
        </tbody>
      </Table>
      <p class="note prose">
        To a model, your laboratory is a new publication. Where the rows guided the design, the
        default model was tuned on them and the trees were not, which favours it. The ranges are
        90&nbsp;% paired bootstrap intervals of our error minus that of the trees.
      </p>
    </Panel>
  );
}

export function HeldOutPanel({ target }: { target: ShippedTarget }): JSX.Element {
  return target === "phase" ? <CompilationsPanel /> : <PublicationsPanel />;
}

const METRIC_LABELS: Record<string, string> = { accuracy: "Accuracy", brier: "Brier score" };
const TABLE_LABELS: Record<string, string> = { system: "Benchmark", prepared: "All records" };

export function PhaseLeadsPanel(): JSX.Element {
  const rows = Object.entries(TABLE_LABELS).flatMap(([split, table]) =>
    (COMPARISONS[`phase:${split}`]?.comparisons ?? []).map((comparison) => {
      const { label, metric, ours, peer, low, high } = comparison;
      return [
        ...[getPhaseLabels()[label] ?? label, table, METRIC_LABELS[metric] ?? metric],
        ...[formatFixed(ours, 3), formatFixed(peer, 3)],
        `${formatSigned(low, 3)} to ${formatSigned(high, 3)}`,
        describeLead(comparison),
      ];
    }),
  );
  return (
    <Panel title="Each label beside extra trees, with whole systems held out">
      <TextTable
        label="The default model beside extra trees"
        headers={["Label", "Table", "Score", "Default", "Extra trees", "Difference, 95 %", "Lead"]}
        rows={rows}
      />
      <p class="note">
        The interval is from a paired bootstrap over element systems. It leaves out the random seed:
        other runs of extra trees reach an accuracy of 0.797 on the benchmark.
      </p>
    </Panel>
  );
}
