import type { TournamentView } from "@api/tournaments_pb";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { sleep, untilSilent } from "../api";
import { enteredTournament, tableInPlay } from "../app/entered";
import { isNotFound, tournaments } from "./api";
import { useGoToTable } from "./seats";

const POLL_MS = 3000;

/**
 * Takes an entrant to their table from any other page in view, such as a replay that they look at
 * between rounds. It asks now and then, since a browser has few connections to hold open.
 */
export function RoundWatcher({ code }: { code: string }) {
  const [view, setView] = useState<TournamentView>();
  const { path } = useLocation();
  // The tournament's own pages follow it live, and a big screen must stay where it is.
  const isWanted = !path.startsWith(`/tournament/${code}`) && !path.endsWith("/screen");
  const isAtTable = tableInPlay.value === view?.entry?.reservation?.tableId;
  useGoToTable(view);

  useEffect(() => {
    if (!isWanted || isAtTable) return;
    const stop = new AbortController();
    void poll(code, setView, stop.signal);
    return () => stop.abort();
  }, [code, isWanted, isAtTable]);
  return null;
}

async function poll(code: string, receive: (view: TournamentView) => void, stop: AbortSignal) {
  while (!stop.aborted) {
    const view = document.hidden ? undefined : await look(code, stop);
    if (view && !stop.aborted) receive(view);
    await sleep(POLL_MS, stop);
  }
}

/** It reads a stream's first view: a failed call would be retried, and shown as an outage. */
async function look(code: string, stop: AbortSignal): Promise<TournamentView | undefined> {
  const open = (signal: AbortSignal) =>
    tournaments.watchTournament({ code, brief: true }, { signal });
  try {
    for await (const { view } of untilSilent(open, stop)) if (view) return view;
  } catch (error) {
    if (isNotFound(error)) enteredTournament.value = "";
  }
}
