/** More rows or columns than these can't be read across a hall. */
const MOST_ROWS = 12;
const MOST_COLUMNS = 2;

/** Shares a list out evenly among as few pages as will hold it, and each page among its columns. */
export function paginate<Item>(items: readonly Item[]): Item[][][] {
  const pages = Math.ceil(items.length / (MOST_ROWS * MOST_COLUMNS));
  const columns = Math.ceil(items.length / pages / MOST_ROWS);
  const rows = Math.ceil(items.length / pages / columns);
  return inGroups(inGroups(items, rows), columns);
}

function inGroups<Item>(items: readonly Item[], size: number): Item[][] {
  const length = Math.ceil(items.length / size) || 0;
  return Array.from({ length }, (_, group) => items.slice(group * size, (group + 1) * size));
}
