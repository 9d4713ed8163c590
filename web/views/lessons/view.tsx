import type { JSX } from "preact";
import * as v from "valibot";
import { createUrlSignal } from "../../state/url-signal.ts";
import { ViewLink } from "../../ui/view-link.tsx";
import { CoolingWaterLesson } from "./cooling-water.tsx";
import { DescriptorsLesson } from "./descriptors.tsx";
import { FoldsLesson } from "./folds.tsx";
import { MolybdenumLesson } from "./molybdenum.tsx";
import { RulesLesson } from "./rules.tsx";
import { SigmaLesson } from "./sigma.tsx";
import { UnconstrainedLesson } from "./unconstrained.tsx";
import "./lessons.css";

/** Links hold a lesson's position, so a new lesson goes at the end. */
const LESSONS = [
  { title: "Descriptors by hand", Page: DescriptorsLesson },
  { title: "Why molybdenum matters", Page: MolybdenumLesson },
  { title: "Where the empirical rules fail", Page: RulesLesson },
  { title: "Why random folds flatter a model", Page: FoldsLesson },
  { title: "An optimiser without limits", Page: UnconstrainedLesson },
  { title: "Choosing a grade for cooling water", Page: CoolingWaterLesson },
  { title: "How an hour in a furnace ruins a steel", Page: SigmaLesson },
] as const;

const number = createUrlSignal(
  "lessons.number",
  v.picklist(LESSONS.map((_, index) => index + 1)),
  1,
);

export function View(): JSX.Element {
  const { title, Page } = LESSONS[number.value - 1] ?? LESSONS[0];
  return (
    <div class="stack">
      <nav aria-label="Lessons">
        <ol class="lesson-list">
          {LESSONS.map((lesson, i) => (
            <li key={lesson.title}>
              <ViewLink
                to="lessons"
                values={{ "lessons.number": i + 1, "lessons.revealed": [] }}
                current={i + 1 === number.value}
              >
                <b>{i + 1}</b> <span>{lesson.title}</span>
              </ViewLink>
            </li>
          ))}
        </ol>
      </nav>
      <Page title={title} />
    </div>
  );
}
