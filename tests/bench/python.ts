/** The Python package, beside plain Python. */
import { installPythonPackage } from "../../scripts/python.ts";
import { formatCsv, makeRandomFormulas, makeRandomHeats } from "./random-tables.ts";
import { formatRatio, printTable, runAndCapture, writeTempFile } from "./support.ts";

let interpreter: string | undefined;

/** Builds and installs the package on first use. */
export function getPythonInterpreter(): string {
  interpreter ??= installPythonPackage();
  return interpreter;
}

export function benchmarkPython(): void {
  const output = runAndCapture(getPythonInterpreter(), [
    "-B",
    "tests/bench/python_api.py",
    writeTempFile("formulas.csv", formatCsv(makeRandomFormulas(100_000))),
    writeTempFile("heats.csv", formatCsv(makeRandomHeats(100_000))),
  ]);
  printTable(
    ["Python", "ms", "Plain Python, ms", "Ratio"],
    JSON.parse(output).map(([name, ownMs, peerMs]) =>
      peerMs ? [name, ownMs, peerMs, formatRatio(peerMs / ownMs)] : [name, ownMs, "", ""],
    ),
  );
}
