import type { JSX } from "preact";
import { useId } from "preact/hooks";
import * as v from "valibot";
import type { ThermalHistory } from "../../../wasm/types.ts";
import { callCore } from "../../engine/call.ts";
import { type TaskContext, useCall, useTask } from "../../engine/hooks.ts";
import { createUrlSignal } from "../../state/url-signal.ts";
import { bindSignal } from "../../ui/bind.ts";
import { Segmented } from "../../ui/fields.tsx";
import { formatFixed } from "../../ui/format.ts";
import { CCurveFigure, formatDuration } from "../shared/c-curves.tsx";
import { Lesson, type LessonProps, type Question } from "./lesson.tsx";

const ALLOYS = ["2205", "2507", "304", "304L"] as const;
const alloy = createUrlSignal("lessons.steel", v.picklist(ALLOYS), "2205");
const temperatureC = createUrlSignal(
  "lessons.hold_c",
  v.pipe(v.number(), v.minValue(400), v.maxValue(1150)),
  850,
);
const logHours = createUrlSignal(
  "lessons.log_hours",
  v.pipe(v.number(), v.minValue(-2), v.maxValue(3)),
  -1.5,
);

const CASES = {
  nose: ["2205", "850 °C for 1 h"],
  cool: ["2205", "600 °C for 1 h"],
  hot: ["2205", "1050 °C for 1 h, quenched"],
  slow: ["2205", "1050 °C for 1 h, furnace cooled"],
  restored: ["2205", "850 °C for 1 h, then 1070 °C for 30 min, quenched"],
  superDuplex: ["2507", ""],
  standardCarbon: ["304", "675 °C for 2 h"],
  lowCarbon: ["304L", "675 °C for 2 h"],
  stabilized: ["321", "675 °C for 2 h"],
} as const;

type LessonData = Record<keyof typeof CASES, ThermalHistory>;

async function loadLessonData({ signal }: TaskContext): Promise<LessonData> {
  const entries = Object.entries(CASES).map(async ([name, [grade, heat_treatment]]) => [
    name,
    await callCore("heat_treatment", { alloy: grade, heat_treatment }, { signal }),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

const formatLoss = ({ cpt_loss_c }: ThermalHistory): string => `${formatFixed(cpt_loss_c)} °C`;
const formatOnset = ({ reactions }: ThermalHistory): string =>
  formatDuration(reactions[0]?.contours[0]?.nose_hours ?? Number.NaN);

const QUESTIONS: Question<LessonData>[] = [
  {
    prompt: "Hold 2205 for an hour at 600, 850 and 1050 °C. Why is the middle one the worst?",
    answer: ({ cool, nose, hot }) =>
      `They cost ${formatLoss(cool)}, ${formatLoss(nose)} and ${formatLoss(hot)}. At 600 °C chromium and molybdenum diffuse too slowly to build sigma phase, and at 1050 °C sigma is not stable. The nose of the C lies between.`,
  },
  {
    prompt: "If 1050 °C is safe, does it matter how the steel cools from there?",
    answer: ({ hot, slow }) =>
      `Quenched, it loses ${formatLoss(hot)}. Cooled in the furnace it spends over an hour passing the nose, and loses ${formatLoss(slow)}. The middle of a thick section cools slowly even in water.`,
  },
  {
    prompt: "2507 resists pitting better than 2205. Is it also more forgiving?",
    answer: ({ nose, superDuplex }) =>
      `No. The chromium and molybdenum that protect it also form sigma: at the nose it loses 5 °C in ${formatOnset(superDuplex)}, against ${formatOnset(nose)} for 2205.`,
  },
  {
    prompt: "What does the L of 304L buy? Try two hours at 675 °C.",
    answer: ({ standardCarbon, lowCarbon, stabilized }) =>
      `304 loses ${formatLoss(standardCarbon)} as carbides drain chromium from its grain boundaries. 304L has little carbon and loses ${formatLoss(lowCarbon)}. Type 321 binds its carbon with titanium instead, and loses ${formatLoss(stabilized)}.`,
  },
  {
    prompt: "Is 2205 that spent an hour at 850 °C scrap?",
    answer: ({ restored }) =>
      `Not if it fits in a furnace. Half an hour at 1070 °C dissolves the sigma, and after a quench the loss is ${formatLoss(restored)}.`,
  },
];

interface SliderProps {
  label: string;
  range: [min: number, max: number, step: number];
  value: number;
  onChange(value: number): void;
}

function Slider({ label, range: [min, max, step], value, onChange }: SliderProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={step}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function SigmaLesson({ title }: LessonProps): JSX.Element {
  const task = useTask(loadLessonData, []);
  const hours = 10 ** logHours.value;
  const steps = [{ temperature_c: temperatureC.value, hours }];
  const history = useCall("heat_treatment", { alloy: alloy.value, steps }).value;
  return (
    <Lesson title={title} task={task} activity="Computing" data={task.value} questions={QUESTIONS}>
      <p class="prose">
        In a furnace, a stainless steel can grow phases rich in chromium and molybdenum, and pit in
        the depleted metal beside them. Each curve shows how long that takes. Move your treatment
        across the curves, and watch the critical pitting temperature (CPT).
      </p>
      <Segmented
        label="Grade"
        options={ALLOYS.map((id) => ({ id, label: id }))}
        {...bindSignal(alloy)}
      />
      <Slider
        label={`Temperature: ${temperatureC.value} °C`}
        range={[400, 1150, 5]}
        {...bindSignal(temperatureC)}
      />
      <Slider
        label={`Time: ${formatDuration(hours)}`}
        range={[-2, 3, 0.1]}
        {...bindSignal(logHours)}
      />
      {history && (
        <>
          <output>
            CPT lost: <strong>{formatLoss(history)}</strong>
          </output>
          <CCurveFigure history={history} alloy={alloy.value} />
        </>
      )}
    </Lesson>
  );
}
