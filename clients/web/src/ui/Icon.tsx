/** Each is the outline of a drawing on a grid of 24. */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  down: "M5 9l7 7 7-7",
  up: "M5 15l7-7 7 7",
  first: "M17 5l-7 7 7 7M6 5v14",
  last: "M7 5l7 7-7 7M18 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  home: "M4 11l8-7 8 7M6 9.5V20h4v-6h4v6h4V9.5",
  person: "M8 8a4 4 0 108 0 4 4 0 10-8 0M4.5 20c1-3.5 4-5 7.5-5s6.5 1.5 7.5 5",
  people:
    "M5.5 8.5a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M2.5 19.5C3.5 16 6 15 9 15s5.5 1 6.5 4.5M16 5.2a3.5 3.5 0 010 6.6M18.5 15.5c1.5.7 2.5 2 3 4",
  bot: "M7 8h10a3 3 0 013 3v6a3 3 0 01-3 3H7a3 3 0 01-3-3v-6a3 3 0 013-3zM12 8V4M9 13v2M15 13v2",
  settings:
    "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 104 0 2 2 0 10-4 0M7 17a2 2 0 104 0 2 2 0 10-4 0",
  clock: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 7v5l3 2",
  trophy: "M7 4h10v5a5 5 0 01-10 0zM7 6H4c0 3 1 4.5 3.4 5M17 6h3c0 3-1 4.5-3.4 5M12 14v6M8 20h8",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  screen: "M3 5h18v11H3zM12 16v4M8 20h8",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13.5c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5V20",
  chat: "M6 4h12a3 3 0 013 3v7a3 3 0 01-3 3h-6l-5 4v-4H6a3 3 0 01-3-3V7a3 3 0 013-3z",
  send: "M4 4l17 8-17 8 3-8zM7 12h6",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  help: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17v.01",
  warning: "M12 4l9.5 16h-19zM12 10v4M12 17v.01",
  eye: "M2 12c2.5-4.5 6-7 10-7s7.5 2.5 10 7c-2.5 4.5-6 7-10 7s-7.5-2.5-10-7zM9 12a3 3 0 106 0 3 3 0 10-6 0",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6v.01M4.5 12v.01M4.5 18v.01",
  sort: "M7 4v16M3.5 16.5L7 20l3.5-3.5M17 20V4M13.5 7.5L17 4l3.5 3.5",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4 4 0 010 6M18 6a8 8 0 010 12",
  mute: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM16 9.5l5 5M21 9.5l-5 5",
  bell: "M4.5 17c1.5-2 1.5-4 1.5-7a6 6 0 0112 0c0 3 0 5 1.5 7zM10 20.5h4",
  copy: "M9 9h11v11H9zM15 5.5V4H4v11h1.5",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  again: "M20 12a8 8 0 11-2.5-5.8L20 8.5M20 4v4.5h-4.5",
  undo: "M8 5L4 9l4 4M4 9h10.5a5.5 5.5 0 010 11H10",
  plot: "M4 4v16h16M8 15l3.5-5 3.5 3 5-7",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  code: "M9.5 4l-2 16M16.5 4l-2 16M4.5 9h16M3.5 15h16",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: whatever holds it gives the words. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
