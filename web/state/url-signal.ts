/**
 * Signals that are persisted by key. The key's form gives its scope:
 *   "maps.x"         the links of that view
 *   "alloy"          the links of each view that lists it in `inputKeys`, else the history entry
 *   "session.x"      the history entry, which survives a reload but is never shared
 *   "held.workbook"  only the reload that follows an update
 */
import { batch, type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { showNotice } from "./notices.ts";
import { VIEWS, type ViewId } from "./routes.ts";

export type StateValues = Record<string, unknown>;

interface Entry {
  state: Signal<unknown>;
  schema: v.GenericSchema;
  defaultValue: unknown;
}

const entries = signal<ReadonlyMap<string, Entry>>(new Map());
/** Values from a link for a view whose code has not loaded yet. */
const pendingValues = new Map<string, unknown>();

export type KeyFilter = (key: string) => boolean;

/** The keys in a view's link. While its key "from" names another view, that view's keys too. */
export function createLinkFilter(view: ViewId): KeyFilter {
  const sourceView =
    entries.peek().get(`${view}.from`)?.state.value ?? pendingValues.get(`${view}.from`);
  return (key) =>
    key.includes(".")
      ? [view, sourceView].includes(key.split(".")[0])
      : VIEWS[view].inputKeys.includes(key);
}

export const isSessionKey: KeyFilter = (key) => key.startsWith("session.");

/** The keys in the history entry of a view. */
export function createHistoryFilter(view: ViewId): KeyFilter {
  return (key) => isSessionKey(key) || !(key.includes(".") || VIEWS[view].inputKeys.includes(key));
}

function assignValue(key: string, value: unknown): void {
  const entry = entries.peek().get(key);
  if (!entry) {
    pendingValues.set(key, value);
    return;
  }
  const parsed = v.safeParse(entry.schema, value);
  entry.state.value = parsed.success ? parsed.output : entry.defaultValue;
  if (!parsed.success) showNotice(`The link's “${key}” is not valid, so the default is used.`);
}

/** Call it once per key, at the top level of a module. Values are JSON, and replaced whole. */
export function createUrlSignal<Schema extends v.GenericSchema>(
  key: string,
  schema: Schema,
  defaultValue: v.InferOutput<Schema>,
): Signal<v.InferOutput<Schema>> {
  if (entries.peek().has(key)) throw new Error(`The state key "${key}" is already registered.`);
  const state = signal(defaultValue);
  batch(() => {
    entries.value = new Map(entries.peek()).set(key, { state, schema, defaultValue });
    if (pendingValues.has(key)) assignValue(key, pendingValues.get(key));
    pendingValues.delete(key);
  });
  return state;
}

/** The values that differ from their defaults, by key. */
export function readValues(isIncluded: KeyFilter = () => true): StateValues {
  const changed = [...entries.value]
    .filter(([key]) => isIncluded(key))
    .filter(
      ([, { state, defaultValue }]) => JSON.stringify(state.value) !== JSON.stringify(defaultValue),
    )
    .map(([key, { state }]) => [key, state.value] as const);
  const pending = [...pendingValues].filter(([key]) => isIncluded(key));
  return Object.fromEntries([...changed, ...pending].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function writeValues(values: StateValues): void {
  batch(() => {
    for (const [key, value] of Object.entries(values)) assignValue(key, value);
  });
}

export function resetValues(isIncluded: KeyFilter): void {
  for (const key of pendingValues.keys()) if (isIncluded(key)) pendingValues.delete(key);
  for (const [key, { state, defaultValue }] of entries.peek())
    if (isIncluded(key)) state.value = defaultValue;
}
