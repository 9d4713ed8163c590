import type { ComponentProps, JSX } from "preact";
import { Workbench } from "../../ui/layout.tsx";
import "./shared.css";

/** A workbench whose controls are long. On a phone, a button leads past them to the results. */
export function LongWorkbench({
  controls,
  hasResults = true,
  children,
}: ComponentProps<typeof Workbench> & { hasResults?: boolean }): JSX.Element {
  const skipButton = (
    <button
      type="button"
      class="primary skip-to-results"
      onClick={() => document.querySelector(".results")?.scrollIntoView()}
    >
      Results ↓
    </button>
  );
  return (
    <div class="long-workbench">
      <Workbench controls={[controls, hasResults && skipButton]}>{children}</Workbench>
    </div>
  );
}
