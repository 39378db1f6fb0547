import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Pending } from "../../app/Notice";
import { Rows } from "../../app/Rows";
import { Button, useLoad } from "../../ui";
import { useRefresh } from "../useRefresh";
import { t } from "./messages";

const PAGE_SIZE = 20;

export type LoadPage<Item> = (
  paging: { pageSize: number; pageToken: string },
  signal: AbortSignal,
) => Promise<[items: Item[], nextPageToken: string]>;

interface Props<Item> {
  load: LoadPage<Item>;
  row: (item: Item) => ComponentChildren;
  /** What to show if there is nothing to list. */
  empty: ComponentChildren;
  /** Load it again now and then. */
  live?: boolean;
}

/** Reads on until it has enough, since a short page is not the end of a list. */
async function loadAtLeast<Item>(count: number, load: LoadPage<Item>, signal: AbortSignal) {
  const items: Item[] = [];
  let pageToken = "";
  do {
    const [page, next] = await load({ pageSize: count - items.length, pageToken }, signal);
    items.push(...page);
    pageToken = next;
  } while (pageToken && items.length < count);
  return { items, hasMore: Boolean(pageToken) };
}

/** A list from the server, with a button for more. Give it a new `key` to start it afresh. */
export function PagedList<Item>({ load, row, empty, live = false }: Props<Item>) {
  const [wanted, setWanted] = useState(PAGE_SIZE);
  const list = useLoad((signal) => loadAtLeast(wanted, load, signal), []);
  useRefresh(list, live);
  if (!list.value) return <Pending {...list} />;
  if (!list.value.items.length) return <>{empty}</>;

  const showMore = () => {
    setWanted(wanted + PAGE_SIZE);
    list.reload();
  };
  return (
    <>
      <Rows>{list.value.items.map(row)}</Rows>
      {list.value.hasMore && <Button onClick={showMore}>{t.more}</Button>}
    </>
  );
}
