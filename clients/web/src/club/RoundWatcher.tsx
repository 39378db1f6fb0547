import type { TournamentView } from "@api/tournaments_pb";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { sleep, untilSilent } from "../api";
import { enteredTournament } from "../app/entered";
import { isNotFound, tournaments } from "./api";
import { useGoToTable } from "./seats";

const POLL_MS = 3000;
const POLL_AT_TABLE_MS = 15_000;

/**
 * Takes an entrant to their table from any other page, such as a replay that they look at between
 * rounds. It asks now and then, since a browser has few connections to hold open.
 */
export function RoundWatcher({ code }: { code: string }) {
  const [view, setView] = useState<TournamentView>();
  const { path } = useLocation();
  // The tournament's own pages follow it live, and a big screen must stay where it is.
  const isWanted = !path.startsWith(`/tournament/${code}`) && !path.endsWith("/screen");
  const isAtTable = path === `/table/${view?.entry?.reservation?.tableId}`;
  useGoToTable(view);

  useEffect(() => {
    if (!isWanted) return;
    const stop = new AbortController();
    void poll(code, isAtTable ? POLL_AT_TABLE_MS : POLL_MS, setView, stop.signal);
    return () => stop.abort();
  }, [code, isWanted, isAtTable]);
  return null;
}

/** It reads a stream's first message: a failed call would be retried, and shown as an outage. */
async function poll(
  code: string,
  everyMs: number,
  receive: (view: TournamentView) => void,
  stop: AbortSignal,
) {
  const open = (signal: AbortSignal) =>
    tournaments.watchTournament({ code, brief: true }, { signal });
  while (!stop.aborted) {
    try {
      for await (const { view } of untilSilent(open, stop)) {
        if (!view) continue;
        if (!stop.aborted) receive(view);
        break;
      }
    } catch (error) {
      if (isNotFound(error)) enteredTournament.value = "";
    }
    await sleep(everyMs, stop);
  }
}
