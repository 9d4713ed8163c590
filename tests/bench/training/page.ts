/** Training in the browser; ../training.ts calls `measureTrainingMs`. */
import { Alloyscope } from "../../../wasm/index.ts";

const alloyscope = await Alloyscope.load({ models: [] });

function measureTrainingMs({ kind, rows, epochs }) {
  const start = performance.now();
  alloyscope.call("load_measurements", { name: "rows", rows });
  alloyscope.call("train", { kind, measurements: "rows", epochs });
  return performance.now() - start;
}

Object.assign(window, { measureTrainingMs });
