import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Select } from "../ui/fields.tsx";

const STORAGE_KEY = "alloyscope.theme";
const THEMES = [
  { id: "auto", label: "Auto theme" },
  { id: "light", label: "Light" },
  { id: "dark", label: "Dark" },
];

const theme = signal("auto");

function applyTheme(id: string): void {
  theme.value = id;
  document.documentElement.dataset.theme = id;
}

/** Without storage, a choice lasts for the visit. */
function withStorage(action: (storage: Storage) => void): void {
  try {
    action(localStorage);
  } catch {}
}

export function restoreTheme(): void {
  withStorage((storage) => applyTheme(storage.getItem(STORAGE_KEY) ?? "auto"));
}

export function ThemeSelect(): JSX.Element {
  const selectTheme = (id: string): void => {
    applyTheme(id);
    withStorage((storage) => storage.setItem(STORAGE_KEY, id));
  };
  return (
    <Select label="Theme" hideLabel value={theme.value} options={THEMES} onChange={selectTheme} />
  );
}
