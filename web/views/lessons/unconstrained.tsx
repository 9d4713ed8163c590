import type { JSX } from "preact";
import type { Ascent, Assessment, Optimization } from "../../../wasm/types.ts";
import type { Chart } from "../../charts/chart.ts";
import { Figure } from "../../charts/figure.tsx";
import { callCore } from "../../engine/call.ts";
import { type TaskContext, useTask } from "../../engine/hooks.ts";
import { toAlloyValues } from "../../state/inputs.ts";
import { DEFAULT_INPUT, type PredictionInput, replaceAlloy } from "../../state/prediction-input.ts";
import {
  formatFixed,
  formatMillivolts,
  formatPrediction,
  formatSignificant,
} from "../../ui/format.ts";
import { ViewLink } from "../../ui/view-link.tsx";
import { createAmountsChart } from "../optimise/charts.ts";
import { AssessmentTable, type NamedAssessment } from "../shared/assessments.tsx";
import { Lesson, type LessonProps, type Question } from "./lesson.tsx";

const START = { alloy: "Fe-17Cr-12Ni-2.5Mo-0.05N", temperature_c: 60 };
const INPUT: PredictionInput = {
  ...DEFAULT_INPUT,
  alloy: START.alloy,
  environment: { ...DEFAULT_INPUT.environment, temperature: [START.temperature_c, "C"] },
};

const MAJOR_ELEMENT_COUNT = 5;
/** The potential stops rising once a steel does not pit; the critical temperature does not. */
const SEARCH = { ...START, objective: "cpt", candidates: 1 };

interface LessonData {
  ascent: Ascent;
  unconstrained: Optimization;
  constrained: Optimization;
}

async function loadLessonData(context: TaskContext): Promise<LessonData> {
  return {
    ascent: await callCore("ascend", START, context),
    unconstrained: await callCore("optimize", { ...SEARCH, unrestricted: true }, context),
    constrained: await callCore("optimize", SEARCH, context),
  };
}

const getBestCandidate = ({ candidates, start }: Optimization): Assessment =>
  candidates[0] ?? start;

function formatAmount(result: Optimization, requestedSymbol: string): string {
  const found = getBestCandidate(result).alloy.elements.find(
    ({ symbol }) => symbol === requestedSymbol,
  );
  return `${formatSignificant(found?.weight_pct ?? 0, 2)} % ${requestedSymbol}`;
}

const QUESTIONS: Question<LessonData>[] = [
  {
    prompt: "Look at where the plain ascent ends. Is that an alloy at all?",
    answer: ({ ascent }) =>
      `Its amounts total ${formatFixed(ascent.total.at(-1), 1)} %, and it promises ${formatMillivolts(ascent.potential.at(-1))} mV vs SCE. Nothing told it that amounts must total 100 %, or that an element has a price and a solubility. It stops only because the steps run out.`,
  },
  {
    prompt:
      "The second search maximises the critical pitting temperature. It keeps the total at 100 %, and has no other limit. Would a steelworks melt its answer?",
    answer: ({ unconstrained }) =>
      `It asks for ${formatAmount(unconstrained, "Cr")}, ${formatAmount(unconstrained, "Mo")} and ${formatAmount(unconstrained, "N")}. Commercial stainless steels stop near 7 % Mo and 0.5 % N: beyond that, intermetallics form and the nitrogen bubbles out. The model was taught pitting alone, and knows of neither.`,
  },
  {
    prompt:
      "The third stays among measured steels that can be melted. What does that cost, and what does it buy?",
    answer: ({ unconstrained, constrained }) =>
      `It reaches ${formatPrediction("cpt", getBestCandidate(constrained).pitting.outputs.cpt?.value)} °C with ${formatAmount(constrained, "Cr")}, ${formatAmount(constrained, "Mo")} and ${formatAmount(constrained, "N")}, at ${formatFixed(getBestCandidate(constrained).cost_usd_kg, 2)} USD/kg against ${formatFixed(getBestCandidate(unconstrained).cost_usd_kg, 2)}. Above all, steels like it have been made and tested. Above about 100 °C, though, a critical temperature is an extrapolation that only ranks alloys.`,
  },
  {
    prompt: "Why is an optimiser's best alloy more likely to disappoint than one picked at random?",
    answer: () =>
      "It seeks the highest prediction, and a prediction is highest where the model errs upward. Maximising the lower end of the interval guards against that, since the interval widens where data is thin.",
  },
];

/** The major elements, the sum of the others, and the total. */
function createTotalChart(ascent: Ascent): Chart {
  const { amounts, total } = ascent;
  const getFinalAmount = (symbol: string): number => amounts[symbol]?.at(-1) ?? 0;
  const major = ascent.symbols
    .toSorted((a, b) => getFinalAmount(b) - getFinalAmount(a))
    .slice(0, MAJOR_ELEMENT_COUNT);
  const others = total.map((sum, step) =>
    major.reduce((rest, symbol) => Math.max(0, rest - (amounts[symbol]?.[step] ?? 0)), sum),
  );
  const run = { ...ascent, amounts: { ...amounts, Total: total, Others: others } };
  return createAmountsChart("Plain ascent", run, ["Total", ...major, "Others"]);
}

function toRow(assessment: Assessment, name: string): NamedAssessment {
  return { ...assessment, name, input: replaceAlloy(INPUT, assessment.alloy.weight_text) };
}

export function UnconstrainedLesson({ title }: LessonProps): JSX.Element {
  const task = useTask(loadLessonData, []);
  const data = task.value;

  return (
    <Lesson title={title} task={task} activity="Optimising" data={data} questions={QUESTIONS}>
      <p class="prose">
        A model has a gradient, so we can ask it which way a steel gets better and keep walking.
        Three searches set out from {START.alloy}, in brine at {START.temperature_c} °C. The first
        is the paper's plain ascent, with no limit of any kind.
      </p>
      {data && (
        <>
          <Figure
            chart={() => createTotalChart(data.ascent)}
            dependencies={[data]}
            input={{ ...INPUT, pittingModel: data.ascent.model }}
          />
          <AssessmentTable
            label="The start and the other two searches"
            unit={data.constrained.potential_unit}
            quantity="cpt"
            rows={[
              toRow(data.constrained.start, "Start"),
              toRow(getBestCandidate(data.unconstrained), "No limits"),
              toRow(getBestCandidate(data.constrained), "Default limits"),
            ]}
          />
          <p>
            <ViewLink
              to="optimise"
              values={{ ...toAlloyValues(START.alloy), water: INPUT.environment }}
            >
              Set your own limits, starting from this steel
            </ViewLink>
          </p>
        </>
      )}
    </Lesson>
  );
}
