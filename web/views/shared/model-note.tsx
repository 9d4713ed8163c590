import type { JSX } from "preact";
import { getModelLabel } from "../../inputs/models.tsx";
import { pittingModel } from "../../state/inputs.ts";

/** An example may choose another model, and that must not pass unnoticed. */
export function ModelNote(): JSX.Element | null {
  if (pittingModel.value === "pitting") return null;
  return (
    <div class="message">
      <p>These results are not from the default model. {getModelLabel(pittingModel.value)}.</p>
      <button
        type="button"
        onClick={() => {
          pittingModel.value = "pitting";
        }}
      >
        Use the default
      </button>
    </div>
  );
}
