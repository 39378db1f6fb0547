import { useState } from "preact/hooks";
import { ticks } from "./ticks";

export interface Point {
  x: number;
  y: number;
  /** Shown while the pointer is near it. Without one, its values are. */
  label?: string;
}

export interface Line {
  name: string;
  /** In order of `x`. */
  points: readonly Point[];
  /** Any CSS colour. */
  colour?: string;
}

interface Props {
  /** What the plot shows, for someone who can't see it. */
  label: string;
  series: readonly Line[];
  formatX?: (x: number) => string;
  formatY?: (y: number) => string;
  /** An `x` to mark with an upright line. */
  marker?: number;
  /** Called on a tap, with the nearest point's `x`. Offer a way by keyboard too. */
  onPick?: (x: number) => void;
  height?: string;
}

const COLOURS = ["var(--accent)", "var(--danger)", "var(--ink-soft)"];
const MOST_DOTS = 40;

/** Lines on shared axes. It is laid out in percentages, so its text keeps its size at any width. */
export function LinePlot(props: Props) {
  const { label, series, formatX = String, formatY = String, onPick, height = "11rem" } = props;
  const [pointed, setPointed] = useState<Point>();
  const points = series.flatMap((line) => line.points);
  if (!points.length) return null;

  const [left, right] = range(points.map(({ x }) => x));
  const levels = ticks(...range(points.map(({ y }) => y)));
  const [bottom, top] = range(levels);
  const across = (x: number) => (left === right ? 50 : (100 * (x - left)) / (right - left));
  const down = (y: number) => (100 * (top - y)) / (top - bottom);
  const marker = pointed?.x ?? props.marker;

  function nearest({ clientX, clientY, currentTarget }: MouseEvent): Point {
    const box = (currentTarget as Element).getBoundingClientRect();
    const farX = ({ x }: Point) => Math.abs(box.left + (box.width * across(x)) / 100 - clientX);
    const farY = ({ y }: Point) => Math.abs(box.top + (box.height * down(y)) / 100 - clientY);
    return points.reduce((best, each) =>
      (farX(each) - farX(best) || farY(each) - farY(best)) < 0 ? each : best,
    );
  }

  const gutter = Math.max(...levels.map((level) => formatY(level).length)) + 1.5;
  return (
    <div style={{ padding: `1.9em 0.5em 1.9em ${gutter}ch`, fontSize: "0.8rem" }}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the caller offers the way by keyboard */}
      <svg
        role="img"
        aria-label={label}
        fill="var(--ink-soft)"
        style={{ display: "block", width: "100%", height, overflow: "visible" }}
        cursor={onPick && "pointer"}
        onPointerDown={(event) => setPointed(nearest(event))}
        onPointerMove={(event) => setPointed(nearest(event))}
        onPointerLeave={(event) => event.pointerType === "mouse" && setPointed(undefined)}
        onClick={(event) => {
          if (!onPick) return;
          onPick(nearest(event).x);
          setPointed(undefined);
        }}
      >
        {levels.map((level) => (
          <g key={level}>
            <line x2="100%" y1={`${down(level)}%`} y2={`${down(level)}%`} stroke="var(--line)" />
            <text y={`${down(level)}%`} dx="-0.7em" dy="0.35em" text-anchor="end">
              {formatY(level)}
            </text>
          </g>
        ))}
        <text y="100%" dy="1.6em">
          {formatX(left)}
        </text>
        <text x="100%" y="100%" dy="1.6em" text-anchor="end">
          {formatX(right) !== formatX(left) && formatX(right)}
        </text>
        {marker !== undefined && (
          <line x1={`${across(marker)}%`} x2={`${across(marker)}%`} y2="100%" stroke="var(--ink)" />
        )}
        {series.map(({ name, points, colour }, place) => (
          <g
            key={name}
            style={{ color: colour ?? COLOURS[place % COLOURS.length] }}
            fill="currentColor"
          >
            <svg
              viewBox="0 0 100 100"
              preserveAspectRatio="none"
              overflow="visible"
              aria-hidden="true"
            >
              <polyline
                points={points.map(({ x, y }) => `${across(x)},${down(y)}`).join(" ")}
                fill="none"
                stroke="currentColor"
                stroke-width="2.5"
                stroke-linejoin="round"
                vector-effect="non-scaling-stroke"
              />
            </svg>
            {points
              .filter((point) => points.length <= MOST_DOTS || point.x === marker)
              .map(({ x, y }) => (
                <circle key={x} cx={`${across(x)}%`} cy={`${down(y)}%`} r={x === marker ? 5 : 3} />
              ))}
          </g>
        ))}
        <text x="100%" dy="-0.8em" text-anchor="end" fill="var(--ink)" font-weight="600">
          {pointed && (pointed.label ?? `${formatX(pointed.x)} · ${formatY(pointed.y)}`)}
        </text>
      </svg>
    </div>
  );
}

function range(values: readonly number[]): [least: number, most: number] {
  return [Math.min(...values), Math.max(...values)];
}
