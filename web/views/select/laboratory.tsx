/** The shortlist's predicted laboratory results, for any alloy and any model. */
import type { JSX } from "preact";
import * as v from "valibot";
import type { Comparison } from "../../../wasm/types.ts";
import { Figure } from "../../charts/figure.tsx";
import { callCore } from "../../engine/call.ts";
import { findOutput } from "../../engine/catalogue.ts";
import type { TaskContext } from "../../engine/hooks.ts";
import { conditions, predictionOptions } from "../../state/inputs.ts";
import { replaceAlloy } from "../../state/prediction-input.ts";
import { createUrlSignal } from "../../state/url-signal.ts";
import { Panel } from "../../ui/layout.tsx";
import { TaskStatus } from "../../ui/status.tsx";
import { AssessmentTable, createAssessmentChart } from "../shared/assessments.tsx";
import { useDebouncedTask } from "../shared/debounced-task.ts";
import { EVIDENCE_COUNT, NearestPanel } from "../shared/nearest.tsx";
import { entries, filterParsable, toEntryInput, toNamedSample } from "./alloys.tsx";

const nearestRowIndex = createUrlSignal("select.nearest", v.number(), 0);

/** The neighbours in rank whose difference is within its 90 % interval. */
function listClosePairs({ ranking, pairs }: Comparison): string[] {
  return pairs
    .filter(({ first, second, distinct }) => second === first + 1 && !distinct)
    .map(({ first, second }) => `${ranking[first]?.name} and ${ranking[second]?.name}`);
}

export function LaboratoryRanking(): JSX.Element {
  const shared = { ...conditions.value, ...predictionOptions.value, evidence: EVIDENCE_COUNT };
  const task = useDebouncedTask(
    { ...shared, alloys: entries.value },
    async (request, context: TaskContext) => {
      const alloys = await filterParsable(request.alloys);
      if (alloys.length < 2) return null;
      const samples = alloys.map(toNamedSample);
      return {
        alloys,
        comparison: await callCore("compare", { ...request, alloys: samples }, context),
      };
    },
  );
  if (!task.value?.result) return <TaskStatus task={task} label="Comparing" />;
  const { input } = task.value;
  const { alloys, comparison } = task.value.result;
  const unit = comparison.potential_unit;
  const rows = comparison.ranking.map((row) => ({
    ...row,
    input: toEntryInput(alloys[row.index] ?? { alloy: "" }, input),
    name: row.rank ? `${row.rank}. ${row.name}` : row.name,
  }));
  // Alloys that do not pit share one potential, and rank by their critical temperatures.
  const isRankedByCpt = rows.some(({ pitting }) => pitting.corrosion_regime === "no_pitting");
  const quantity = isRankedByCpt ? "cpt" : "potential";
  const closePairs = listClosePairs(comparison);
  return (
    <>
      <Panel title="Laboratory ranking" busy={task.busy}>
        {[...new Set([quantity, "potential"])].map((name) => (
          <Figure
            key={name}
            chart={() =>
              createAssessmentChart(`${findOutput(name)?.label} of each alloy`, rows, unit, name)
            }
            dependencies={[comparison]}
            input={replaceAlloy(input, "")}
          />
        ))}
        <AssessmentTable label="Ranked alloys" rows={rows} unit={unit} quantity={quantity} />
        {closePairs.length > 0 && <p>Too close to tell apart: {closePairs.join("; ")}.</p>}
      </Panel>
      <NearestPanel
        rows={rows}
        selectedIndex={nearestRowIndex}
        quantity={quantity}
        busy={task.busy}
      />
    </>
  );
}
