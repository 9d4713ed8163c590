/** Training per epoch, beside tuned PyTorch on the same rows. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { buildPage, runInChromium } from "./browser.ts";
import {
  BENCHMARK_DIRECTORY,
  CLI,
  formatRatio,
  measureMs,
  printTable,
  runAndCapture,
  runPython,
  TEMP_DIRECTORY,
  writeTempFile,
} from "./support.ts";

export function readTrainingRows(): string[][] {
  const text = readFileSync(join(BENCHMARK_DIRECTORY, "pitting.csv"), "utf8");
  const rows = Papa.parse<string[]>(text, { skipEmptyLines: true }).data;
  return rows.filter((row) => row[rows[0].indexOf("fold_random")] !== "0");
}

/** The whole command, with reading, the interval's own training runs and saving. */
export function measureTrainingMs(
  kind: string,
  table: string,
  epochs?: number,
  runs?: number,
): number {
  const options = [
    "--quiet",
    "--out",
    join(TEMP_DIRECTORY, "model"),
    ...(epochs ? [`--epochs=${epochs}`] : []),
  ];
  return measureMs(() => runAndCapture(CLI, ["train", kind, table, ...options]), runs);
}

export async function benchmarkTraining(): Promise<void> {
  const rows = readTrainingRows();
  const table = writeTempFile("training.csv", Papa.unparse(rows));
  const torchMs = JSON.parse(runPython("tests/peers/torch_training.py", table));
  const results = await runInChromium(await buildPage("training"), async (page, url) => {
    await page.goto(url);
    await page.waitForFunction("!!window.measureTrainingMs");
    const measure = await page.evaluateHandle("({ run: window.measureTrainingMs })");
    const results = [];
    for (const [kind, epochs] of Object.entries({ process: 250, simple: 5000 })) {
      const timesMs = [
        measureTrainingMs(kind, table, epochs),
        await measure.evaluate(({ run }, job) => run(job), { kind, rows, epochs }),
      ];
      const cells = timesMs.flatMap((ms) => [
        ms / epochs,
        formatRatio((torchMs[kind] * epochs) / ms),
      ]);
      results.push([`\`${kind}\``, torchMs[kind], ...cells]);
    }
    return results;
  });
  printTable(["ms per epoch", "PyTorch", "CLI", "Ratio", "Chromium", "Ratio"], results);
}
