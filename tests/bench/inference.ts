/** Builds and opens inference/page.ts. */
import { join } from "node:path";
import { buildPage, runInChromium } from "./browser.ts";
import { BENCHMARK_DIRECTORY, formatRatio, printTable, runPython } from "./support.ts";

export async function benchmarkInference(): Promise<void> {
  const outDir = await buildPage("inference");
  runPython(
    "tests/peers/onnx_export.py",
    "models/process.alloymodel",
    join(BENCHMARK_DIRECTORY, "pitting.csv"),
    outDir,
  );
  const results = await runInChromium(outDir, async (page, url) => {
    await page.goto(url);
    return (await page.waitForFunction("window.results", null, { polling: 1000 })).jsonValue();
  });
  printTable(
    ["ms per call", "onnxruntime-web", "Alloyscope", "Ratio"],
    results.map(([name, peerMs, ownMs]) => [name, peerMs, ownMs, formatRatio(peerMs / ownMs)]),
  );
}
