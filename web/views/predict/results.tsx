/** The phase probabilities, the nearest measurements and the summary bar. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Phase, Prediction } from "../../../wasm/types.ts";
import { getPhaseLabels, getUnitLabel } from "../../engine/catalogue.ts";
import { getModelLabel } from "../../inputs/models.tsx";
import { EvidenceTable } from "../../ui/evidence.tsx";
import {
  formatInterval,
  formatMillivolts,
  formatPercent,
  formatPrediction,
  formatSentence,
} from "../../ui/format.ts";
import { Panel } from "../../ui/layout.tsx";
import { DomainBadge } from "../../ui/status.tsx";
import { ViewLink } from "../../ui/view-link.tsx";
import { listEstimates, NoPrediction, type OutputEstimate, REGIME_LABELS } from "./corrosion.tsx";

interface Props {
  prediction: Prediction | undefined;
  busy?: boolean;
}

export function PhaseResult({ prediction, busy }: Props): JSX.Element {
  const result = prediction?.phase;
  const phases = (Object.keys(getPhaseLabels()) as Phase[]).filter(
    (phase) => typeof result?.probabilities[phase] === "number",
  );
  const others = phases.filter((phase) => phase !== "intermetallic");
  return (
    <Panel
      title="Phases"
      busy={busy}
      actions={result && <DomainBadge coverage={result.coverage} />}
    >
      {!result || phases.length === 0 ? (
        <>
          <NoPrediction reason={result?.reason} />
          {result && (
            <p>
              For a steel or a nickel alloy, <ViewLink to="equilibrium">Equilibrium</ViewLink>{" "}
              computes the stable phases at each temperature.
            </p>
          )}
        </>
      ) : (
        <>
          <p class="readout" aria-live="polite" aria-atomic="true">
            <b>{formatPercent(result.probabilities.intermetallic)}</b> chance of an intermetallic
          </p>
          <dl class="probabilities">
            {others.map((phase) => (
              <div key={phase}>
                <dt>{getPhaseLabels()[phase]}</dt>
                <dd class="bar">
                  <span style={{ width: `${100 * (result.probabilities[phase] ?? 0)}%` }} />
                </dd>
                <dd class="num">{formatPercent(result.probabilities[phase])}</dd>
              </div>
            ))}
          </dl>
          {result.reason && <p class="message warning">{formatSentence(result.reason)}</p>}
          <p class="note">
            {others.length > 0 && "Phases occur together, so these do not total 100\u00a0%."}
            {result.model !== "phase" && ` ${getModelLabel(result.model)}.`}
          </p>
        </>
      )}
    </Panel>
  );
}

interface RecordsProps {
  prediction: Prediction;
  /** The regression output to list; the first that has records, if this one has none. */
  outputName?: string;
  /** The most records per table. */
  limit?: number;
}

/** The regression outputs that have a number and nearest measurements. */
export function listDocumentedEstimates({ pitting }: Prediction): OutputEstimate[] {
  return listEstimates(pitting).filter(({ value, evidence }) => value !== null && evidence?.length);
}

/** The records behind one corrosion output, and behind the phases if they were predicted. */
export function NearestRecords({ prediction, outputName, limit }: RecordsProps): JSX.Element {
  const estimates = listDocumentedEstimates(prediction);
  const estimate = estimates.find(({ output }) => output.name === outputName) ?? estimates[0];
  const { phase } = prediction;
  const phaseRecords = phase?.coverage === "outside" ? undefined : phase?.evidence?.slice(0, limit);
  if (!estimate && !phaseRecords?.length)
    return <p class="note">None is near enough to bear on this alloy.</p>;
  return (
    <>
      {estimate && (
        <EvidenceTable
          records={estimate.evidence?.slice(0, limit) ?? []}
          output={{ name: estimate.output.name, unit: estimate.unit }}
        />
      )}
      {phaseRecords && <EvidenceTable records={phaseRecords} />}
    </>
  );
}

/** The results in one line at the foot of the window, while their panels are out of sight. */
export function StickySummary({
  prediction: { pitting, phase },
}: {
  prediction: Prediction;
}): JSX.Element | null {
  const { value = null, low = null, high, unit = "" } = pitting?.potential ?? {};
  const regime = pitting?.corrosion_regime;
  const cpt = pitting?.outputs.cpt?.value ?? null;
  const risk = phase?.probabilities.intermetallic ?? null;
  const [isVisible, setIsVisible] = useState(false);
  const getResultsElement = (): Element => document.querySelector(".main-results") as Element;
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setIsVisible(!entries.at(-1)?.isIntersecting),
      { rootMargin: "-100px 0px" },
    );
    observer.observe(getResultsElement());
    return () => observer.disconnect();
  }, []);
  if (!isVisible) return null;
  return (
    <button
      type="button"
      class="sticky-summary"
      onClick={() => getResultsElement().scrollIntoView()}
    >
      {regime && <b>{REGIME_LABELS[regime]}</b>}
      {cpt !== null && (
        <span>
          CPT <b>{formatPrediction("cpt", cpt)}</b> °C
        </span>
      )}
      {!regime && value === null && <span>No pitting prediction</span>}
      {value !== null && regime !== "no_pitting" && (
        <span>
          <b>{formatMillivolts(value)}</b> {getUnitLabel(unit)}{" "}
          {low !== null && `(${formatInterval(low, high)})`}
        </span>
      )}
      {risk !== null && (
        <span>
          Intermetallic <b>{formatPercent(risk)}</b>
        </span>
      )}
    </button>
  );
}
