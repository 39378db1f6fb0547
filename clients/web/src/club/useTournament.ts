import type { Tournament, TournamentView } from "@api/tournaments_pb";
import { useEffect, useState } from "preact/hooks";
import { follow } from "../api";
import { type Loading, useLoad } from "../ui";
import { tournaments } from "./api";

export interface View extends TournamentView {
  tournament: Tournament & { settings: NonNullable<Tournament["settings"]> };
  /** When the next round starts by itself, on this device's clock. */
  nextRoundAt?: number;
}

/** Follows a tournament live, through any broken streams. `brief` leaves out all but the player's part. */
export function useTournament(code: string, { brief = false } = {}): Loading<View> {
  const [latest, setLatest] = useState<{ code: string; view: View }>();
  const { error, reload } = useLoad(
    (stop) =>
      follow(
        (signal) => tournaments.watchTournament({ code, brief }, { signal }),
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
  return { value: latest?.code === code && !error ? latest.view : undefined, error, reload };
}

/** The whole seconds left until a time, kept up to date. */
export function useSecondsUntil(time: number | undefined): number | undefined {
  const [, tick] = useState(0);
  const left = time === undefined ? undefined : Math.max(0, time - Date.now());
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => tick((count) => count + 1), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return left && Math.ceil(left / 1000);
}
