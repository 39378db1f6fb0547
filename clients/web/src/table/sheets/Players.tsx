import { Button, Sheet } from "../../ui";
import { Avatar } from "../felt/Avatar";
import { Counters } from "../felt/Counters";
import { useSeatNote } from "../felt/Seat";
import { t } from "../messages";
import { Said } from "../Said";
import { useSession } from "../session";
import { muted } from "../settings";

/** Every seat in full, with a way to mute its player. */
export function Players({ onClose }: { onClose: () => void }) {
  const session = useSession();
  return (
    <Sheet title={t.players} onClose={onClose}>
      <p class="players-middle">
        <Counters counters={session.scene.value.view?.middle?.counters ?? []} />
      </p>
      <ul class="players-list">
        {session.occupants.value.map((_, seat) => (
          <Player key={seat} seat={seat} />
        ))}
      </ul>
    </Sheet>
  );
}

function Player({ seat }: { seat: number }) {
  const session = useSession();
  const { name = "", playerId = "", bot } = session.occupants.value[seat] ?? {};
  const area = session.scene.value.view?.seats[seat];
  const isViewer = seat === session.update.value?.seat;
  const isHost = playerId && playerId === session.update.value?.table?.hostId;
  const notes = [
    isViewer && t.you,
    isHost && t.host,
    bot && t.bot,
    useSeatNote(seat),
    area?.status,
  ].filter(Boolean);
  const isMuted = muted.value.includes(playerId);
  const toggle = () => {
    muted.value = isMuted
      ? muted.value.filter((id) => id !== playerId)
      : [...muted.value, playerId];
  };
  return (
    <li>
      <Avatar seat={seat} atTable />
      <div>
        <b>
          <bdi>{name}</bdi>
        </b>
        <p>
          <Counters counters={area?.counters ?? []} />
          <span>
            <Said text={notes.join(" · ")} />
          </span>
        </p>
      </div>
      {playerId && !isViewer && session.actions.value && (
        <Button
          kind={isMuted ? "solid" : "quiet"}
          icon={isMuted ? "mute" : "sound"}
          label={t.mute(name)}
          aria-pressed={isMuted}
          onClick={toggle}
        />
      )}
    </li>
  );
}
