/** The shortlist. An alloy that does not parse shows its error, and is omitted from the results. */
import type { JSX } from "preact";
import * as v from "valibot";
import { AlloyscopeError } from "../../../wasm/error.ts";
import type { NamedSample } from "../../../wasm/types.ts";
import { callCore } from "../../engine/call.ts";
import { useCall } from "../../engine/hooks.ts";
import { createAlloyMenu, InputErrorMessage } from "../../inputs/alloy.tsx";
import { alloyName, alloy as currentAlloy, materialClass } from "../../state/inputs.ts";
import type { PredictionInput } from "../../state/prediction-input.ts";
import { TEXTS } from "../../state/schemas.ts";
import { createUrlSignal } from "../../state/url-signal.ts";
import { Menu, TextField } from "../../ui/fields.tsx";
import { Panel } from "../../ui/layout.tsx";

const ENTRY = v.object({
  alloy: v.string(),
  name: v.optional(v.string()),
  /** A saved alloy's own processing, in place of the shared texts. */
  texts: v.optional(TEXTS),
  material_class: v.optional(v.string()),
});
export type Entry = v.InferOutput<typeof ENTRY>;

export const entries = createUrlSignal(
  "select.alloys",
  v.array(ENTRY),
  ["304L", "316L", "904L", "2205", "2507"].map((alloy) => ({ alloy })),
);

/** The shortlist, with the alloy of Predict appended unless it is listed. */
export function listEntriesWithCurrentAlloy(): Entry[] {
  if (entries.value.some(({ alloy }) => alloy === currentAlloy.value)) return entries.value;
  const entry = {
    alloy: currentAlloy.value,
    name: alloyName.value || undefined,
    material_class: materialClass.value || undefined,
  };
  return [...entries.value, entry];
}

export function toEntryInput(entry: Entry, shared: PredictionInput): PredictionInput {
  const { alloy, name = "", material_class = "", texts } = entry;
  return {
    ...shared,
    alloy,
    name,
    materialClass: material_class,
    texts: { ...shared.texts, ...texts },
  };
}

export const toNamedSample = ({ texts, ...entry }: Entry): NamedSample =>
  ({ ...entry, ...texts }) as NamedSample;

export async function filterParsable(list: Entry[]): Promise<Entry[]> {
  const checks = list.map(async (entry) => {
    try {
      await callCore("read_alloy", { alloy: entry.alloy });
      return [entry];
    } catch (error) {
      if (error instanceof AlloyscopeError) return [];
      throw error;
    }
  });
  return (await Promise.all(checks)).flat();
}

function AlloyRow({ entry, index }: { entry: Entry; index: number }): JSX.Element {
  const { error } = useCall("read_alloy", entry.alloy.trim() ? { alloy: entry.alloy } : null);
  const updateEntry = (part: Partial<Entry>): void => {
    entries.value = entries.peek().with(index, { ...entry, ...part });
  };
  const removeEntry = (): void => {
    entries.value = entries.peek().toSpliced(index, 1);
  };
  return (
    <li>
      {/* An input of one line would run a pasted certificate's rows together. */}
      <textarea
        aria-label={`Alloy ${index + 1}`}
        rows={1}
        autocapitalize="off"
        spellcheck={false}
        placeholder="Grade or composition"
        value={entry.alloy}
        onInput={(event) => updateEntry({ alloy: event.currentTarget.value })}
      />
      <TextField
        label={`Name of alloy ${index + 1}`}
        hideLabel
        placeholder="Name"
        value={entry.name ?? ""}
        onChange={(name) => updateEntry({ name: name || undefined })}
      />
      <button type="button" aria-label={`Remove alloy ${index + 1}`} onClick={removeEntry}>
        ×
      </button>
      {entry.texts && <p class="note">{Object.values(entry.texts).join(" · ")}</p>}
      {error instanceof AlloyscopeError && (
        <div role="alert">
          <InputErrorMessage
            error={error}
            text={entry.alloy}
            onReplace={(alloy) => updateEntry({ alloy })}
          />
          <p class="note">It is left out of the ranking.</p>
        </div>
      )}
    </li>
  );
}

export function AlloyList(): JSX.Element {
  const addEntry = (entry: Entry): void => {
    entries.value = [...entries.peek(), entry];
  };
  const isListed = entries.value.some(({ alloy }) => alloy === currentAlloy.value);
  return (
    <Panel
      title="Shortlist"
      actions={
        <Menu label="Choose" name="Choose an alloy to add" groups={createAlloyMenu(addEntry)} />
      }
    >
      <ol class="alloy-list">
        {entries.value.map((entry, index) => (
          <AlloyRow key={index} entry={entry} index={index} />
        ))}
      </ol>
      <div class="row">
        <button type="button" onClick={() => addEntry({ alloy: "" })}>
          Add an alloy
        </button>
        <button
          type="button"
          disabled={isListed || !currentAlloy.value.trim()}
          title={currentAlloy.value}
          onClick={() => {
            entries.value = listEntriesWithCurrentAlloy();
          }}
        >
          Add the one from Predict
        </button>
      </div>
    </Panel>
  );
}
