/** Small parts that the club's pages share. */

import type { CsvFile } from "@api/tournaments_pb";
import { useState } from "preact/hooks";
import { saveFile } from "../app/files";
import { Notice, PendingPage } from "../app/Notice";
import { Button, LinkButton, type Loading, useAction } from "../ui";
import { isNotFound } from "./api";
import { t } from "./messages";
import { nameOf } from "./wording";

/** A name, which leads to its player's page unless the account is gone. */
export function PlayerLink({ player }: { player: { playerId: string; name: string } }) {
  const name = <bdi>{nameOf(player)}</bdi>;
  if (!player.playerId) return <span class="player-link">{name}</span>;
  return (
    <a class="player-link" href={`/player/${player.playerId}`}>
      {name}
    </a>
  );
}

/** Someone with no result yet has no rank to show. */
export function Rank({ rank }: { rank: number | undefined }) {
  return (
    <span class="rank" data-rank={rank}>
      {rank ?? "–"}
    </span>
  );
}

export function CsvButton({ load }: { load: () => Promise<{ file?: CsvFile }> }) {
  const download = useAction(async () => {
    const { file } = await load();
    if (file) saveFile(file.filename, "text/csv", new Uint8Array(file.content));
  });
  return (
    <Button icon="download" busy={download.busy} onClick={() => download.run()}>
      {t.csv}
    </Button>
  );
}

/** The start of a long list, with any `kept` items from further down, and a button for the rest. */
export function useShortened<Item>(
  items: readonly Item[],
  most: number,
  kept: (item: Item) => boolean = () => false,
) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? items : items.filter((item, place) => place < most || kept(item));
  const more = shown.length < items.length && (
    <Button onClick={() => setShowsAll(true)}>{t.showAll(items.length)}</Button>
  );
  return { shown, more };
}

type Failed = Omit<Loading<unknown>, "value">;

/** Stands in for a tournament that hasn't come yet, or doesn't exist. */
export function NoTournament(loading: Failed) {
  if (!isNotFound(loading.error)) return <PendingPage {...loading} />;
  return (
    <Notice title={t.noSuchTournament} text={t.noSuchTournamentText}>
      <LinkButton href="/join" kind="main">
        {t.enterCode}
      </LinkButton>
    </Notice>
  );
}

export function NoSeason(loading: Failed) {
  if (!isNotFound(loading.error)) return <PendingPage {...loading} />;
  return <Notice title={t.noSuchSeason} text={t.noSuchSeasonText} />;
}
