import type { JSX } from "preact";
import { formatFixed } from "../../ui/format.ts";

/** The axis always spans this range, so that it does not rescale between typical alloys. */
const DEFAULT_RANGE_MV = [-1000, 1500];
const TICK_MV = 500;
const MAX_TICKS = 7;

interface Props {
  value: number;
  low: number | null;
  high: number | null;
}

/** A potential and its interval on an axis. */
export function Gauge({ value, low, high }: Props): JSX.Element {
  const allValues = [...DEFAULT_RANGE_MV, value, low ?? value, high ?? value];
  const step =
    TICK_MV * Math.ceil((Math.max(...allValues) - Math.min(...allValues)) / TICK_MV / MAX_TICKS);
  const first = Math.floor(Math.min(...allValues) / step) * step;
  const last = Math.ceil(Math.max(...allValues) / step) * step;
  const ticks = Array.from(
    { length: (last - first) / step + 1 },
    (_, index) => first + index * step,
  );
  const toPercentOffset = (mv: number): string => `${5 + (90 * (mv - first)) / (last - first)}%`;
  return (
    <div class="gauge" aria-hidden="true">
      <svg width="100%" height="50" role="presentation">
        <line class="axis" x1={toPercentOffset(first)} x2={toPercentOffset(last)} y1="28" y2="28" />
        {ticks.map((tick) => (
          <g key={tick}>
            <line
              class="axis"
              x1={toPercentOffset(tick)}
              x2={toPercentOffset(tick)}
              y1="28"
              y2="33"
            />
            <text x={toPercentOffset(tick)} y="46">
              {formatFixed(tick)}
            </text>
          </g>
        ))}
        {low !== null && high !== null && (
          <line class="band" x1={toPercentOffset(low)} x2={toPercentOffset(high)} y1="13" y2="13" />
        )}
        <line
          class="marker"
          x1={toPercentOffset(value)}
          x2={toPercentOffset(value)}
          y1="2"
          y2="24"
        />
      </svg>
    </div>
  );
}
