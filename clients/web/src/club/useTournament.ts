import type { Tournament, TournamentView } from "@api/tournaments_pb";
import { useEffect, useState } from "preact/hooks";
import { follow, reasonOf } from "../api";
import { type Loading, useLoad } from "../ui";
import { tournaments } from "./api";

const RETRY_MS = 2000;

export interface View extends TournamentView {
  tournament: Tournament & { settings: NonNullable<Tournament["settings"]> };
  /** When the next round starts by itself, on this device's clock. */
  nextRoundAt?: number;
}

/** Follows a tournament live, through any broken streams. */
export function useTournament(code: string): Loading<View> {
  const [latest, setLatest] = useState<{ code: string; view: View }>();
  const { error, reload } = useLoad(
    (stop) =>
      follow(
        (signal) => tournaments.watchTournament({ code }, { signal }),
        ({ view }) => {
          if (!view?.tournament?.settings) return;
          const wait = view.tournament.nextRoundInMs;
          const nextRoundAt = wait === undefined ? undefined : Date.now() + wait;
          setLatest({ code, view: { ...view, nextRoundAt } as View });
        },
        stop,
      ),
    [code],
  );

  // Streams that a lost network left open count against the player for a while.
  useEffect(() => {
    if (reasonOf(error) !== "TOO_MANY_STREAMS") return;
    const timer = setTimeout(reload, RETRY_MS);
    return () => clearTimeout(timer);
  }, [error]);
  return { value: latest?.code === code && !error ? latest.view : undefined, error, reload };
}
