import { MatchService } from "@api/matches_pb";
import { useEffect } from "preact/hooks";
import { client } from "../api";
import { RunningScore } from "../app/RunningScore";
import { useLoad } from "../ui";

const ASK_AGAIN_MS = 300;

/** The running score after a rematch. It includes this match a moment after the match ends. */
export function ScoreSoFar({ tableId }: { tableId: string }) {
  const loading = useLoad(
    (signal) => client(MatchService).getMatch({ tableId }, { signal }),
    [tableId],
  );
  const { series, endTime } = loading.value?.match ?? {};
  useEffect(() => {
    if (!series || endTime) return;
    const timer = setTimeout(loading.reload, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [loading.value]);
  return series && endTime && series.matches > 1 ? <RunningScore series={series} /> : null;
}
