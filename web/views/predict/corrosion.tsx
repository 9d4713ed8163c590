/** The corrosion model's results: the regime and the critical temperatures, then the potentials. */
import type { ComponentChildren, JSX } from "preact";
import type { Estimate, OutputInfo, PittingAnswer, Prediction } from "../../../wasm/types.ts";
import { listOutputs } from "../../engine/catalogue.ts";
import { getModelLabel } from "../../inputs/models.tsx";
import { formatEnvironment } from "../../state/input-summary.ts";
import { environment } from "../../state/inputs.ts";
import { toEnvironment } from "../../state/prediction-input.ts";
import {
  formatCount,
  formatInterval,
  formatPrediction,
  formatSentence,
  formatSigned,
} from "../../ui/format.ts";
import { Panel } from "../../ui/layout.tsx";
import { DomainBadge } from "../../ui/status.tsx";
import { Gauge } from "./gauge.tsx";

interface Props {
  prediction: Prediction | undefined;
  busy?: boolean;
}

export interface OutputEstimate extends Estimate {
  output: OutputInfo;
}

export const REGIME_LABELS: Record<string, string> = {
  no_pitting: "Does not pit",
  pitting: "Can pit",
  active: "Not passive",
};

/** The model's regression outputs, in the catalogue's order. */
export function listEstimates(result: PittingAnswer | null | undefined): OutputEstimate[] {
  return listOutputs("regression").flatMap((output) => {
    const estimate = result?.outputs[output.name];
    return estimate ? { ...estimate, output } : [];
  });
}

export const isPotential = ({ output }: OutputEstimate): boolean => output.quantity === "potential";

export function NoPrediction({ reason }: { reason?: string }): JSX.Element {
  return reason ? <p>No prediction. {formatSentence(reason)}</p> : <p class="readout note">–</p>;
}

/** In the user's units where they stated a value, else as the core defaulted or read it from text. */
function formatUsedConditions({ conditions }: Prediction): string {
  const stated = Object.entries(environment.value).filter(([, item]) => [item].flat()[0] !== null);
  return formatEnvironment({ ...toEnvironment(conditions), ...Object.fromEntries(stated) });
}

function EstimateList({ estimates }: { estimates: OutputEstimate[] }): JSX.Element {
  return (
    <dl class="estimates">
      {estimates.map(({ output, value, low, high, unit, coverage, reason }) => (
        <div key={output.name} data-output={output.name}>
          <dt>
            {output.label}
            {output.quantity === "temperature" && output.conditions.length > 0 && ", in this water"}
          </dt>
          <dd>
            <b>{formatPrediction(output.name, value)}</b> {value !== null && unit}{" "}
            {coverage !== "inside" && (
              <span title={reason}>
                <DomainBadge coverage={coverage} short />
              </span>
            )}
            {low !== null && (
              <span class="note">90 %: {formatInterval(low, high, output.name)}</span>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Each distinct reason once, except `shownReason`. */
function Reasons({
  estimates,
  shownReason,
}: {
  estimates: OutputEstimate[];
  shownReason?: string;
}): JSX.Element | null {
  const reasons = new Set(
    estimates.flatMap(({ reason }) => (reason && reason !== shownReason ? reason : [])),
  );
  return reasons.size > 0 ? <p class="note">{[...reasons].map(formatSentence).join(" ")}</p> : null;
}

function describeRegime({ corrosion_regime, outputs, reason }: PittingAnswer): string {
  const cpt = outputs.cpt?.value ?? null;
  const limit = `the alloy's critical pitting temperature of ${formatPrediction("cpt", cpt)} °C`;
  const { value, unit } = outputs.potential ?? {};
  const threshold = `pits start above ${formatPrediction("potential", value)} ${unit}`;
  if (corrosion_regime === "active") return formatSentence(reason);
  if (corrosion_regime === "no_pitting")
    return `${cpt === null ? "" : `The water is below ${limit}. `}That holds for a clean, open surface: crevices and welds are attacked at lower temperatures.`;
  return formatSentence(cpt === null ? threshold : `the water is above ${limit}, so ${threshold}`);
}

/** The regime is that of the central estimate, and the true CPT may lie on its other side. */
function isRegimeUncertain({ pitting, conditions }: Prediction): boolean {
  const { low = null, high = null } = pitting?.outputs.cpt ?? {};
  return (
    low !== null &&
    high !== null &&
    conditions.temperature_c > low &&
    conditions.temperature_c < high
  );
}

/** Nothing for a model without a regime, such as the papers' networks. `children` is the chart. */
export function RegimeResult({
  prediction,
  busy,
  children,
}: Props & { children?: ComponentChildren }): JSX.Element | null {
  const result = prediction?.pitting;
  if (!prediction || !result?.corrosion_regime)
    return children ? <div class="panel">{children}</div> : null;
  const others = listEstimates(result).filter((estimate) => !isPotential(estimate));
  const isActive = result.corrosion_regime === "active";
  return (
    <Panel title="Localized corrosion" busy={busy}>
      <div class={`regime ${result.corrosion_regime}`} aria-live="polite" aria-atomic="true">
        <p>
          <b>{REGIME_LABELS[result.corrosion_regime]}</b> in {formatUsedConditions(prediction)}
        </p>
        <p>
          {describeRegime(result)}{" "}
          {!isActive &&
            isRegimeUncertain(prediction) &&
            "The temperature is within the critical temperature's interval, so a test could go either way."}
        </p>
      </div>
      {others.some(({ value }) => value !== null) && <EstimateList estimates={others} />}
      <Reasons estimates={others} shownReason={result.reason} />
      {children}
    </Panel>
  );
}

function describeIntervalBasis({ lab, potential }: PittingAnswer): string {
  if (potential.low === null) return "This model gives no interval.";
  if (!lab?.count)
    return "Intervals are for one test in a laboratory that the model has never seen.";
  return `Calibrated to ${formatCount(lab.count, "lab measurement")}, which moved it by ${formatSigned(lab.shift_mv)} mV.`;
}

export function PittingResult({ prediction, busy }: Props): JSX.Element {
  const result = prediction?.pitting;
  const [primary, ...others] = listEstimates(result).filter(isPotential);
  const { value = null, low = null, high = null, unit } = primary ?? {};
  const isCeiling = result?.corrosion_regime === "no_pitting";
  return (
    <Panel
      title="Pitting potential"
      busy={busy}
      actions={result && <DomainBadge coverage={result.coverage} />}
    >
      {!result || value === null ? (
        <NoPrediction reason={result?.reason} />
      ) : (
        <>
          <div aria-live="polite" aria-atomic="true">
            <p class="readout">
              {isCeiling && "Does not pit up to "}
              <b>{formatPrediction("potential", value)}</b> <span class="nowrap">{unit}</span>
            </p>
            {low !== null && (
              <p>
                90 % interval: <b>{formatInterval(low, high)}</b>
              </p>
            )}
          </div>
          <Gauge value={value} low={low} high={high} />
          {result.reason && <p class="message warning">{formatSentence(result.reason)}</p>}
          {others.length > 0 && <EstimateList estimates={others} />}
          <Reasons estimates={others} shownReason={result.reason} />
          <p class="note">
            {isCeiling
              ? "A scan ends there, by transpassive dissolution or oxygen evolution, so compare such alloys by their critical temperatures."
              : `In ${formatUsedConditions(prediction)}. Higher is more resistant.`}{" "}
            {describeIntervalBasis(result)} {result.assumptions?.map(formatSentence).join(" ")}
            {result.model !== "pitting" && ` ${getModelLabel(result.model)}.`}
          </p>
        </>
      )}
    </Panel>
  );
}
