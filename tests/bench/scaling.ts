/** How time and memory grow with the rows. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { Alloyscope } from "../../wasm/index.ts";
import {
  formatCsv,
  makeLabMeasurements,
  makeRandomFormulas,
  makeRandomHeats,
} from "./random-tables.ts";
import {
  BENCHMARK_DIRECTORY,
  CLI,
  formatRatio,
  measureMs,
  printTable,
  runAndCapture,
  TEMP_DIRECTORY,
  writeTempFile,
} from "./support.ts";
import { measureTrainingMs, readTrainingRows } from "./training.ts";

function measureTimeAndMemory(command: string, rows: string[][]): [number, number] {
  const memory = join(TEMP_DIRECTORY, "memory");
  const args = [
    "-f%M",
    "-o",
    memory,
    CLI,
    command,
    writeTempFile("rows.csv", formatCsv(rows)),
    "--quiet",
    "--out",
    join(TEMP_DIRECTORY, "results.csv"),
  ];
  return [
    measureMs(() => runAndCapture("time", args), 1) / 1000,
    Number(readFileSync(memory, "utf8")) / 1024,
  ];
}

export function benchmarkStreaming(): void {
  const results = (
    [
      ["featurize", makeRandomFormulas],
      ["predict", makeRandomHeats],
    ] as const
  ).map(([command, makeTable]) => {
    const [small, large] = [100_000, 1_000_000].map((count) =>
      measureTimeAndMemory(command, makeTable(count)),
    );
    return [
      `\`${command}\``,
      small[0],
      large[0],
      formatRatio(large[0] / small[0]),
      small[1],
      large[1],
    ];
  });
  printTable(
    [
      "CLI",
      "100,000 rows, s",
      "1,000,000 rows, s",
      "Growth",
      "100,000 rows, MB",
      "1,000,000 rows, MB",
    ],
    results,
  );
}

export async function benchmarkDefaults(): Promise<void> {
  const alloyscope = await Alloyscope.load();
  const [steels, mixtures] = [makeRandomHeats(10_000), makeRandomFormulas(10_000)];
  const names = mixtures.slice(1, 501).flat();
  const lab = makeLabMeasurements(300);
  const measurePerAlloyMs = (options = {}) =>
    measureMs(() => names.map((name) => alloyscope.predict(name, options))) / names.length;
  const steelTable = writeTempFile("rows.csv", formatCsv(makeRandomHeats(100_000)));
  const measureCliMs = (...flags: string[]) =>
    measureMs(() =>
      runAndCapture(CLI, [
        "predict",
        steelTable,
        "--out",
        join(TEMP_DIRECTORY, "results.csv"),
        ...flags,
      ]),
    );
  printTable(
    ["Both default models", "ms"],
    [
      [
        "CLI: one alloy, from start to exit",
        measureMs(() => runAndCapture(CLI, ["predict", "316L"]), 10),
      ],
      ["JS API: one alloy", measurePerAlloyMs()],
      [
        "JS API: one alloy with 300 lab rows, first call",
        measureMs(() => alloyscope.predict("316L", { lab }), 1),
      ],
      ["JS API: one alloy with 300 lab rows, later calls", measurePerAlloyMs({ lab })],
      ["CLI: 100,000 steels", measureCliMs()],
      ["CLI: 100,000 steels with `--evidence 1`", measureCliMs("--evidence=1")],
      ["CLI: 100,000 steels with `--evidence 3`", measureCliMs("--evidence=3")],
      ["CLI: 100,000 steels with `--evidence 5`", measureCliMs("--evidence=5")],
      ["JS API: 10,000 steels", measureMs(() => alloyscope.predictTable(steels))],
      ["JS API: 10,000 formulas", measureMs(() => alloyscope.predictTable(mixtures))],
    ],
  );
}

/** Ten copies of the rows, each with distinct sources and a perturbed temperature or amount. */
function replicateTenfold([header, ...rows]: string[][]): string[][] {
  const copies = Array.from({ length: 10 }, (_, copy) =>
    rows.map((row) =>
      row.map((cell, column) => {
        if (header[column] === "temperature_c") return `${Number(cell || 25) + copy / 10}`;
        if (header[column] === "formula")
          return cell.replace(/[\d.]+|$/, (amount) =>
            (Number(amount || 1) * (1 + copy / 10)).toFixed(3),
          );
        return header[column] === "source" ? `${cell}-${copy}` : cell;
      }),
    ),
  );
  return [header, ...copies.flat()];
}

export function benchmarkTrainingGrowth(): void {
  const phases = Papa.parse<string[]>(
    readFileSync(join(BENCHMARK_DIRECTORY, "phases.csv"), "utf8"),
    { skipEmptyLines: true },
  ).data;
  const pitting = readTrainingRows();
  const jobs = [
    ["simple", pitting, 1000],
    ["process", pitting, 50],
    ["pitting", pitting],
    ["phase", phases],
  ] as const;
  const results = jobs.map(([kind, rows, epochs]) => {
    const [baseSeconds, tenfoldSeconds] = [rows, replicateTenfold(rows)].map(
      (table) =>
        measureTrainingMs(kind, writeTempFile("rows.csv", Papa.unparse(table)), epochs, 1) / 1000,
    );
    return [
      `\`${kind}\`${epochs ? `, ${epochs} epochs` : ""}`,
      `${rows.length - 1}`,
      baseSeconds,
      tenfoldSeconds,
      formatRatio(tenfoldSeconds / baseSeconds),
    ];
  });
  printTable(["Training", "Rows", "s", "Ten times the rows, s", "Growth"], results);
}
