import type { JSX } from "preact";
import { downloadBlob } from "../files/download.ts";
import { offlineStatus } from "../offline/install.ts";
import { showNotice } from "../state/notices.ts";
import { Credits, DISCLAIMER } from "../ui/credits.tsx";

const SINGLE_FILE_NAME = "alloyscope-offline.html";

const OFFLINE_MESSAGES = {
  none: "",
  ready: "This site now works offline. ",
  insecure:
    "This site is served over plain HTTP, so it will not work offline: browsers allow that only over HTTPS. The one-file edition needs no network. ",
};

/** A failed native download is silent, so the file is fetched here. */
async function downloadSingleFile(event: MouseEvent): Promise<void> {
  event.preventDefault();
  try {
    const response = await fetch(SINGLE_FILE_NAME);
    if (!response.ok) throw new Error(`status ${response.status}`);
    downloadBlob(SINGLE_FILE_NAME, await response.blob());
  } catch {
    showNotice("The one-file edition could not be downloaded: it needs a connection to the site.");
  }
}

export function Footer(): JSX.Element {
  return (
    <footer class="site-footer stack note">
      <p>
        <b>{DISCLAIMER}</b> Everything is computed on this device, and nothing that you enter leaves
        it. {OFFLINE_MESSAGES[offlineStatus.value]}
        {import.meta.env.MODE === "site" && (
          <a href={SINGLE_FILE_NAME} download onClick={downloadSingleFile}>
            Download it as one file
          </a>
        )}
      </p>
      <details>
        <summary>Credits: the papers and the measurements</summary>
        <Credits />
      </details>
      <p>
        {import.meta.env.MODE === "one-file" ? (
          "The licence notices are at the end of this file's source."
        ) : (
          <a href="notices.txt" target="_blank" rel="noopener">
            Licence notices
          </a>
        )}
      </p>
    </footer>
  );
}
