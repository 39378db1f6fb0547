import { useLocation } from "preact-iso";
import { PendingPage } from "../../app/Notice";
import { useGoToSeat } from "../../app/seats";
import { useLoad } from "../../ui";
import { lobbies } from "./lobbies";
import { Refused } from "./Refused";

/** Asks for a match's rematch, or accepts it, and goes on to its lobby or its table. */
export default function RematchPage({ id }: { id: string }) {
  const { route, query } = useLocation();
  const goToSeat = useGoToSeat();
  const joining = useLoad(
    async (signal) => {
      const request = { tableId: id, withChanges: Boolean(query.changes) };
      const { lobby } = await lobbies.joinRematch(request, { signal });
      if (lobby?.reservation) goToSeat(lobby.reservation, { replace: true });
      else route(`/join/${lobby?.code}`, true);
    },
    [id],
  );
  if (joining.error) return <Refused error={joining.error} retry={joining.reload} />;
  return <PendingPage {...joining} />;
}
