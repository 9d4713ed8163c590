/** What each input adds on the way from a reference alloy to the user's. */
import type { JSX } from "preact";
import * as v from "valibot";
import type { Contribution, ExplainedSample, Explanation } from "../../../wasm/types.ts";
import { createQuantityAxis } from "../../charts/axes.ts";
import type { Chart } from "../../charts/chart.ts";
import { Figure } from "../../charts/figure.tsx";
import { createWaterfallChart } from "../../charts/rows.ts";
import { findOutput, getCatalogue } from "../../engine/catalogue.ts";
import { useCall } from "../../engine/hooks.ts";
import { formatEnvironment } from "../../state/input-summary.ts";
import { currentInput, predictionOptions, sample } from "../../state/inputs.ts";
import {
  type PredictionInput,
  replaceAlloy,
  toConditions,
  toRequest,
} from "../../state/prediction-input.ts";
import { createUrlSignal } from "../../state/url-signal.ts";
import { bindSignal } from "../../ui/bind.ts";
import { Checkbox, Select, TextField } from "../../ui/fields.tsx";
import { formatSigned, formatSignificant } from "../../ui/format.ts";
import { Panel, Table } from "../../ui/layout.tsx";
import { DomainBadge, TaskStatus } from "../../ui/status.tsx";
import { useDebouncedCall } from "../shared/debounced-task.ts";

const reference = createUrlSignal("explain.reference", v.string(), "");
const sharesTexts = createUrlSignal("explain.alike", v.boolean(), false);
const quantity = createUrlSignal("explain.quantity", v.string(), "potential");

function listQuantityOptions(): { id: string; label: string }[] {
  const learned = getCatalogue().outputs.filter(({ kind }) => kind !== "computed");
  return learned.map(({ name, label }) => ({ id: name, label }));
}

/** The reference shares the user's water, and has their texts only if asked. */
function createReferenceInput(
  input: PredictionInput,
  alloy: string,
  hasTexts: boolean,
): PredictionInput {
  return { ...replaceAlloy(input, alloy), texts: hasTexts ? input.texts : {} };
}

export function ReferencePanel(): JSX.Element {
  return (
    <Panel title="Reference">
      <TextField
        label="Reference alloy"
        hideLabel
        placeholder="A plain alloy of the same family"
        {...bindSignal(reference)}
      />
      <Checkbox label="With the same processing and test" {...bindSignal(sharesTexts)} />
    </Panel>
  );
}

function formatChange({ from, to, unit }: Contribution): string {
  return from === null ? "" : `${formatSignificant(from)} → ${formatSignificant(to)} ${unit}`;
}

interface ContributionsProps {
  result: Explanation;
  input: PredictionInput;
  referenceInput: PredictionInput;
}

function createContributionsChart({ result, input, referenceInput }: ContributionsProps): Chart {
  const { quantity, sample, reference, contributions } = result;
  const createEndpoint = (
    name: string,
    { alloy, value }: ExplainedSample,
    own: PredictionInput,
  ) => ({
    name,
    value,
    note: alloy,
    getInput: () => own,
  });
  return createWaterfallChart({
    title: "From the reference to your alloy",
    description: "Each input's contribution, as in the table. They sum to the difference.",
    axis: { ...createQuantityAxis(quantity), domain: undefined },
    start: createEndpoint("Reference", reference, referenceInput),
    end: createEndpoint("Your alloy", sample, input),
    rows: contributions.map((part) => ({
      name: part.label,
      value: part.contribution,
      note: formatChange(part),
    })),
  });
}

function Contributions(props: ContributionsProps): JSX.Element {
  const { result, input, referenceInput } = props;
  const { reference, sample, base, difference, contributions } = result;
  const { digits = 2 } = createQuantityAxis(result.quantity);
  // A difference of potentials has no reference electrode.
  const [differenceUnit] = result.quantity.unit.split(" vs ");
  return (
    <>
      <p>
        The reference is <strong>{reference.alloy}</strong>, in{" "}
        {formatEnvironment(referenceInput.environment)}.{" "}
        {base ? `Each element replaces ${base}.` : "Each element displaces all the others alike."}
      </p>
      {Object.entries({ "Your alloy": sample, "The reference": reference }).map(
        ([name, { coverage }]) =>
          coverage !== "inside" && (
            <p key={name} class="note">
              {name}: <DomainBadge coverage={coverage} />
            </p>
          ),
      )}
      <Figure chart={() => createContributionsChart(props)} dependencies={[result]} input={input} />
      <Table label="Contribution of each input">
        <thead>
          <tr>
            <th>Input</th>
            <th>Reference → yours</th>
            <th class="num">Contribution{differenceUnit && ` (${differenceUnit})`}</th>
          </tr>
        </thead>
        <tbody>
          {contributions.map((part) => (
            <tr key={part.name}>
              <th scope="row">{part.label}</th>
              <td>{formatChange(part)}</td>
              <td class="num">{formatSigned(part.contribution, digits)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={2}>
              Difference
            </th>
            <td class="num">
              <strong>{formatSigned(difference, digits)}</strong>
            </td>
          </tr>
        </tfoot>
      </Table>
      <p class="note">
        This explains the model's prediction, which need not be the metal's reason.
      </p>
    </>
  );
}

/** Below the CPT the potential is a ceiling, which no element raises. */
function CeilingNote(): JSX.Element | null {
  const isPotential = findOutput(quantity.value)?.quantity === "potential";
  const request = { ...toRequest(currentInput.value), phase_model: "none" };
  const { value } = useCall("predict", isPotential ? request : null);
  if (value?.pitting?.corrosion_regime !== "no_pitting") return null;
  return (
    <div class="message">
      <p>This alloy does not pit in this water, so its potential is only the scan's ceiling.</p>
      <button type="button" onClick={() => bindSignal(quantity).onChange("cpt")}>
        Explain its critical temperature
      </button>
    </div>
  );
}

export function ContributionsPanel(): JSX.Element {
  const task = useDebouncedCall("explain", {
    ...sample.value,
    ...predictionOptions.value,
    quantity: quantity.value,
    reference: {
      alloy: reference.value.trim() || undefined,
      ...toConditions(createReferenceInput(currentInput.value, "", sharesTexts.value)),
    },
  });
  return (
    <Panel
      title="Contributions"
      busy={task.busy}
      actions={
        <Select
          label="Explain"
          hideLabel
          options={listQuantityOptions()}
          {...bindSignal(quantity)}
        />
      }
    >
      <CeilingNote />
      {task.value && (
        <Contributions
          {...task.value}
          referenceInput={createReferenceInput(
            task.value.input,
            task.value.request.reference?.alloy?.toString() ?? task.value.result.reference.alloy,
            sharesTexts.value,
          )}
        />
      )}
      <TaskStatus task={task} label="Explaining" />
    </Panel>
  );
}
