export function Chip() {
  return (
    <svg class="chip-icon" viewBox="0 0 24 24" aria-hidden="true">
      <circle cx="12" cy="12" r="11.5" fill="#c8453b" />
      <g fill="none" stroke="#fff6e0">
        <circle cx="12" cy="12" r="9.5" stroke-width="3.4" pathLength="12" stroke-dasharray="1" />
        <circle cx="12" cy="12" r="5" stroke-width="1.2" />
      </g>
    </svg>
  );
}
