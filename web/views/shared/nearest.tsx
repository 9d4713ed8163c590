import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { EvidenceTable } from "../../ui/evidence.tsx";
import { Select } from "../../ui/fields.tsx";
import { Panel } from "../../ui/layout.tsx";
import type { NamedAssessment } from "./assessments.tsx";

/** The number of nearest measurements to request. */
export const EVIDENCE_COUNT = 4;

interface Props {
  rows: NamedAssessment[];
  /** An index into `rows`. */
  selectedIndex: Signal<number>;
  /** The output to list, if it has measurements; otherwise the pitting potential. */
  quantity?: string;
  busy: boolean;
}

/** The measurements behind one of several alloys. */
export function NearestPanel({
  rows,
  selectedIndex,
  quantity = "potential",
  busy,
}: Props): JSX.Element {
  const index = rows[selectedIndex.value] ? selectedIndex.value : 0;
  const pitting = rows[index]?.pitting;
  const name = pitting?.outputs[quantity]?.evidence?.length ? quantity : "potential";
  const estimate = pitting?.outputs[name];
  const choice = (
    <Select
      label="Measurements nearest to"
      hideLabel
      value={`${index}`}
      options={rows.map(({ name }, i) => ({ id: `${i}`, label: name }))}
      onChange={(id) => {
        selectedIndex.value = Number(id);
      }}
    />
  );
  return (
    <Panel title="Nearest measurements" actions={choice} busy={busy}>
      <EvidenceTable
        records={estimate?.evidence ?? null}
        output={{ name, unit: estimate?.unit ?? "" }}
      />
    </Panel>
  );
}
