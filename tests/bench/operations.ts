/** The remaining operations through the CLI, JavaScript and Python, on small and large inputs. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/run.ts";
import { Alloyscope, type OperationName } from "../../wasm/index.ts";
import { getPythonInterpreter } from "./python.ts";
import { formatCsv, makeRandomHeats } from "./random-tables.ts";
import {
  CLI,
  measureMs,
  printTable,
  runAndCapture,
  TEMP_DIRECTORY,
  writeTempFile,
} from "./support.ts";

/** A label, the command's arguments, the same request in the API, and the rows of its table. */
type Case = [string, string, object, number?];

const WATER = { water: "seawater" };
const makeAxis = (variable: string, from: number, to: number, steps: number) => ({
  variable,
  from,
  to,
  steps,
});
const CASES: Case[] = [
  ["one alloy", "assess 316L --water=seawater", { alloy: "316L", ...WATER }],
  ["20,000 steels", "assess", {}, 20_000],
  ["every grade", "select --water=seawater", WATER],
  ["one heat", "check --grade=316L", { grade: "316L" }, 1],
  ["20,000 heats", "check --grade=316L", { grade: "316L" }, 20_000],
  ["one alloy", "equilibrium 316L --temperature-c=1000", { alloy: "316L", temperature_c: 1000 }],
  ["200 steels", "equilibrium --temperature-c=1000", { temperature_c: 1000 }, 200],
  ["three alloys", "compare 304 316L 2205", { alloys: ["304", "316L", "2205"] }],
  ["316L", "optimize 316L", { alloy: "316L" }],
  ["50 steps", "sweep 316L Mo=0:6:50", { alloy: "316L", x: makeAxis("Mo", 0, 6, 50) }],
  [
    "100 × 100",
    "map 316L Cr=12:28:100 Mo=0:6:100",
    { alloy: "316L", x: makeAxis("Cr", 12, 28, 100), y: makeAxis("Mo", 0, 6, 100) },
  ],
  ["100 steps", "ternary Fe Cr Ni --steps=100", { corners: ["Fe", "Cr", "Ni"], steps: 100 }],
  ["one alloy", "explain 2507", { alloy: "2507" }],
  ["the grades", "explore", {}],
];

/** The steels' own temperature is that of the water, so `equilibrium` leaves it out. */
function makeTable(command: string, rowCount: number): string[][] {
  const rows = makeRandomHeats(rowCount);
  return command === "equilibrium"
    ? rows.map((row) => row.slice(0, rows[0].indexOf("temperature_c")))
    : rows;
}

export async function benchmarkOperations(): Promise<void> {
  const alloyscope = await Alloyscope.load();
  alloyscope.call("load_database", {
    name: "steel",
    bytes: readFileSync(join(root, "data/prepared/mc_fe_v2.059.tdb")),
  });
  const pythonCases: object[] = [];
  const results = CASES.map(([label, commandLine, request, rowCount], index) => {
    const args = commandLine.split(" ");
    const command = args[0];
    const rows = rowCount && makeTable(command, rowCount);
    const table = rows && writeTempFile(`operation-${index}.csv`, formatCsv(rows));
    if (table) args.push(table);
    pythonCases.push({ command, request, table });
    const runJavaScript = () => {
      if (!rows) return alloyscope.call(command as OperationName, request);
      alloyscope.call("open_table", { rows });
      return alloyscope.call(`${command}_rows` as OperationName, {
        ...request,
        rows: rows.slice(1),
        first_row: 1,
      });
    };
    const runCli = () =>
      runAndCapture(CLI, [...args, "--quiet", "--out", join(TEMP_DIRECTORY, "results.csv")]);
    return [`\`${command}\`, ${label}`, measureMs(runCli), measureMs(runJavaScript)];
  });
  const pythonMs = JSON.parse(
    runAndCapture(getPythonInterpreter(), [
      "-B",
      "tests/bench/python_operations.py",
      JSON.stringify(pythonCases),
    ]),
  );
  printTable(
    ["ms", "CLI", "JS API", "Python"],
    results.map((row, index) => [...row, pythonMs[index]]),
  );
}
