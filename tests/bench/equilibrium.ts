/** The equilibrium solver against warm pycalphad, on points that are drawn afresh. In CPU time. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { root } from "../../scripts/run.ts";
import { Core } from "../../wasm/core.ts";
import {
  CLI,
  formatRatio,
  printTable,
  runAndCapture,
  runPython,
  writeTempFile,
} from "./support.ts";

const DIRECTORY = join(root, "data/prepared");
const FILES = ["mc_fe_v2.059.tdb", "mc_ni_v2.034.tdb"];
/** As in tests/peers/equilibrium.py. */
const SWEEP = { range: "600:1500:46", count: 46 };
const REPEAT_COUNT = 25;

type Row = Record<string, string>;

const parseRows = (csv: string) =>
  Papa.parse<Row>(csv, { header: true, skipEmptyLines: true }).data;
const computeMean = (values: number[]) =>
  values.reduce((sum, value) => sum + value) / values.length;

/** The whole command, on one thread, with the rows repeated so that its start is a small part. */
function measureCommandMs(file: string, rows: Row[], isSweep: boolean): number {
  const lines = rows.map((row) => `${row.formula} at%,${isSweep ? "" : row.temperature_c}\n`);
  const table = writeTempFile(
    "equilibrium.csv",
    `alloy,temperature_c\n${lines.join("").repeat(REPEAT_COUNT)}`,
  );
  const timeFile = writeTempFile("time.txt", "");
  const options = [
    "--quiet",
    "--database",
    join(DIRECTORY, file),
    "--suspend",
    rows[0].suspended,
    "--temperature-c",
    SWEEP.range,
  ];
  runAndCapture("/usr/bin/time", [
    "-f",
    "%U %S",
    "-o",
    timeFile,
    "env",
    "OMP_NUM_THREADS=1",
    CLI,
    "equilibrium",
    table,
    ...options,
  ]);
  const [userSeconds, systemSeconds] = readFileSync(timeFile, "utf8").split(" ").map(Number);
  return (1000 * (userSeconds + systemSeconds)) / REPEAT_COUNT;
}

function measureModuleMs(core: Core, rows: Row[], isSweep: boolean): number {
  const computeAll = () => {
    for (const row of rows) {
      const temperature_c = isSweep ? SWEEP.range : Number(row.temperature_c);
      const { columns } = core.call("equilibrium", {
        alloy: `${row.formula} at%`,
        temperature_c,
        database: "peer",
        suspend: row.suspended,
      });
      const excess = Number(columns.gibbs_energy_j_mol.at(-1)) - Number(row.gibbs_energy_j_mol);
      assert.ok(excess < 0.5, `${row.formula} is ${excess} J/mol above pycalphad; expected < 0.5`);
    }
  };
  for (let i = 0; i < REPEAT_COUNT; i++) computeAll();
  const start = process.cpuUsage();
  for (let i = 0; i < REPEAT_COUNT; i++) computeAll();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / REPEAT_COUNT;
}

export async function benchmarkEquilibrium(): Promise<void> {
  const core = await Core.create(readFileSync(join(root, "wasm/module/alloyscope.wasm")));
  const seed = `${Date.now()}`;
  const results = FILES.flatMap((file) => {
    core.call("load_database", { name: "peer", bytes: readFileSync(join(DIRECTORY, file)) });
    // One process serves both cases, because its first two points compile pycalphad's models.
    const peerRows = parseRows(
      runPython("tests/peers/equilibrium.py", DIRECTORY, seed, "11", file, "--sweep"),
    ).slice(2);
    return [false, true].map((isSweep) => {
      // Single points are drawn below the sweep's last temperature.
      const rows = peerRows.filter((row) => (row.temperature_c === "1500") === isSweep);
      assert.ok(rows.length > 0, `pycalphad did not converge on ${file}; run the benchmark again`);
      const pointCount = rows.length * (isSweep ? SWEEP.count : 1);
      const peerMs = 1000 * computeMean(rows.map((row) => Number(row.cpu_s)));
      const timesMs = [measureCommandMs(file, rows, isSweep), measureModuleMs(core, rows, isSweep)];
      const cells = timesMs.flatMap((ms) => [
        ms / pointCount,
        formatRatio((peerMs * pointCount) / ms),
      ]);
      return [`${file}, ${isSweep ? "sweep" : "no starting guess"}`, peerMs, ...cells];
    });
  });
  printTable(["ms per point", "pycalphad", "CLI", "Ratio", "WebAssembly", "Ratio"], results);
}
