/** The frozen fixtures of each release. tests/fixtures/releases/README.md describes them. */
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const DIRECTORY = new URL("fixtures/releases/", import.meta.url);

export const RELEASES = readdirSync(DIRECTORY).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

export const getReleaseFilePath = (release: string, name: string) =>
  fileURLToPath(new URL(`${release}/${name}`, DIRECTORY));

export const readReleaseFile = (release: string, name: string) =>
  readFileSync(getReleaseFilePath(release, name));

export const readReleaseJson = (release: string, name: string) =>
  JSON.parse(`${readReleaseFile(release, name)}`);
