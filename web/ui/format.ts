/** Number and text formatting. A missing number is formatted as a dash. */
import type { ConditionsUsed } from "../../wasm/types.ts";
import { findOutput } from "../engine/catalogue.ts";
import { formatEnvironment } from "../state/input-summary.ts";
import { toEnvironment } from "../state/prediction-input.ts";

type OptionalNumber = number | null | undefined;

function formatOptional(value: OptionalNumber, text: (value: number) => string): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "–";
  return text(value)
    .replace(/^-(?=[0.]*$)/, "")
    .replace(/^-/, "−");
}

export const formatFixed = (value: OptionalNumber, decimals = 0): string =>
  formatOptional(value, (number) => number.toFixed(decimals));

/** To so many significant digits, without trailing zeros. */
export const formatSignificant = (value: OptionalNumber, digits = 3): string =>
  formatOptional(value, (number) => `${Number(number.toPrecision(digits))}`);

/** With a plus sign when positive. */
export const formatSigned = (value: OptionalNumber, decimals = 0): string =>
  formatFixed(value, decimals).replace(/^(?=[\d.]*[1-9])/, "+");

/** To a multiple of `step`, or to four significant digits if it is 0. */
export const formatRounded = (value: OptionalNumber, step: number): string =>
  step > 0
    ? formatOptional(
        value,
        (number) => `${Number((Math.round(number / step) * step).toPrecision(12))}`,
      )
    : formatSignificant(value, 4);

/** A prediction of the output `name`, to the resolution that the catalogue gives it. */
export function formatPrediction(name: string, value: OptionalNumber): string {
  const output = findOutput(name);
  if (output?.kind === "probability") return formatPercent(value);
  return formatRounded(value, output?.resolution ?? 0);
}

export const formatMillivolts = (value: OptionalNumber): string =>
  formatPrediction("potential", value);

export const formatInterval = (
  low: OptionalNumber,
  high: OptionalNumber,
  name = "potential",
): string =>
  low === null || low === undefined
    ? "–"
    : `${formatPrediction(name, low)} to ${formatPrediction(name, high)}`;

/** A probability, which is never shown as certain. */
export const formatPercent = (probability: OptionalNumber): string =>
  formatOptional(
    probability,
    (p) => `${p < 0.01 ? "<1" : p > 0.99 ? ">99" : Math.round(100 * p)}\u00a0%`,
  );

export const formatConditions = (conditions: ConditionsUsed): string =>
  formatEnvironment(toEnvironment(conditions));

/** Truncates to `length` characters, including the ellipsis. */
export const truncateText = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** Such as "1 row" and "12,000 rows". */
export const formatCount = (number: number, noun: string): string =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** The core's messages are clauses; this makes one a sentence. */
export const formatSentence = (text: string): string =>
  text.replace(/^[a-z](?![A-Z]|\w*_)/, (first) => first.toUpperCase()).replace(/(?<=[^.?!])$/, ".");

/** A typed number, with a decimal point or comma; null for a blank; else what is wrong with it. */
export function parseNumber(text: string): number | null | { error: string } {
  const typed = text.replace(/\s/g, "").replace("−", "-");
  if (typed === "") return null;
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(typed))
    return { error: `Write ${typed.replace(",", "")} or ${typed.replace(",", ".")}.` };
  const value = /^[\d.,e+-]+$/i.test(typed) ? Number(typed.replace(",", ".")) : Number.NaN;
  return Number.isFinite(value) ? value : { error: "This is not a number." };
}
