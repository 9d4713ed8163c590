/** Runs the case on standard input through the JavaScript API, and prints its result as JSON. */
import { readFileSync } from "node:fs";
import { Alloyscope } from "../../wasm/index.ts";

const { operation, request, rows } = JSON.parse(readFileSync(0, "utf8"));
const alloyscope = await Alloyscope.load();
const loadDatabase = (name: string, path: string) =>
  alloyscope.call("load_database", { name, bytes: readFileSync(path) });

if (request.database) loadDatabase(request.database, request.database);
if (operation === "optimize")
  for (const entry of JSON.parse(readFileSync("data/databases.json", "utf8")))
    if (entry.is_shipped) loadDatabase(entry.name, `data/prepared/${entry.file}`);
if (request.measurements) {
  alloyscope.call("load_measurements", { name: request.measurements, rows });
} else if (rows) {
  request.rows = rows.slice(alloyscope.call("open_table", { rows }).first_data_row);
}
console.log(
  JSON.stringify(alloyscope.call(operation, request), (_, value) =>
    value instanceof Float64Array ? [...value] : value,
  ),
);
