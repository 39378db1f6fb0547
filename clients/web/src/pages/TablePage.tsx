import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { useLocation } from "preact-iso";
import { getGame } from "../api";
import { alertToTurns, canNotify } from "../live/alerts";
import { keepAwake } from "../live/awake";
import { Ending } from "../live/Ending";
import { NotificationSwitch } from "../live/NotificationSwitch";
import { LiveTable } from "../live/table";
import { Unavailable } from "../live/Unavailable";
import { Table } from "../table/Table";
import { useLoad } from "../ui";

export default function TablePage({ id }: { id: string }) {
  const live = useMemo(() => new LiveTable(id), [id]);
  useLayoutEffect(() => live.start(), [live]);

  const gameId = live.gameId.value;
  const loading = useLoad(async () => (gameId ? getGame(gameId) : undefined), [gameId]);
  const game = loading.value?.game;
  const gameName = game?.name;
  useEffect(() => {
    if (gameName) return alertToTurns(id, gameName, live.feed);
  }, [id, gameName, live]);

  const failure = live.failure.value ?? loading.error;
  const ended = live.ended.value;
  useEffect(() => (ended || failure ? undefined : keepAwake()), [ended, failure]);

  const { route } = useLocation();
  const actions = useMemo(
    () => ({ ...live.actions, leave: () => live.actions.leave().then(() => route("/")) }),
    [live, route],
  );

  const connection = live.connection.value;
  if (failure || !game) return <Unavailable error={failure} late={connection === "reconnecting"} />;
  const seated = live.seat.value !== undefined;
  return (
    <Table
      key={id}
      game={game}
      feed={live.feed}
      connection={connection}
      connected={live.stream.present.value}
      actions={seated ? actions : undefined}
      ending={ended && <Ending tableId={id} seated={seated} />}
      menu={seated && canNotify && <NotificationSwitch />}
    />
  );
}
