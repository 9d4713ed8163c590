/** How each line of the table was classified. */
import type { JSX } from "preact";
import type { LineKind, TableLayout } from "../../../wasm/types.ts";
import { formatCount } from "../../ui/format.ts";

const MAX_LISTED_LINES = 8;

/** Kinds whose lines have content that gives no result, so that their numbers are listed. */
const LISTED_KINDS: string[] = ["limits", "continuation", "summary", "note"] satisfies LineKind[];

function listLineNumbers({ line_kinds }: TableLayout, kind: string, count: number): string {
  const numbers: number[] = [];
  for (
    let index = line_kinds.indexOf(kind);
    index >= 0 && numbers.length < MAX_LISTED_LINES;
    index = line_kinds.indexOf(kind, index + 1)
  )
    numbers.push(index + 1);
  return ` (${count > 1 ? "lines" : "line"} ${numbers.join(", ")}${count > numbers.length ? ", …" : ""})`;
}

export function LineCounts({ layout }: { layout: TableLayout }): JSX.Element {
  const parts = Object.entries(layout.line_counts)
    .filter(([kind, count]) => count > 0 || kind === "data")
    .map(
      ([kind, count]) =>
        `${count.toLocaleString("en")} ${kind}${LISTED_KINDS.includes(kind) ? listLineNumbers(layout, kind, count) : ""}`,
    );
  return (
    <p class="note">
      {formatCount(layout.line_kinds.length, "line")}: {parts.join(", ")}.
    </p>
  );
}
