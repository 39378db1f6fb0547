import type { Lobby } from "@api/lobbies_pb";
import type { Occupant } from "@api/table_pb";
import { useState } from "preact/hooks";
import { me } from "../../api";
import { listBotLevels } from "../../api/games";
import { dotted, Row, Rows } from "../../app/Rows";
import { Button, Confirm, Icon, useAction, useLoad } from "../../ui";
import { t as shared } from "../messages";
import { BotLevelField } from "../setup/BotLevelField";
import { capitalised, isolated } from "../wording";
import { isFree, lobbies } from "./lobbies";
import { t } from "./messages";

interface Props {
  lobby: Lobby;
  isHost: boolean;
  /** The level of the bots that the host adds. */
  level: string | undefined;
  onLevel: (level: string) => void;
}

export function Seats({ lobby, isHost, level, onLevel }: Props) {
  const { code, occupants } = lobby;
  const addBot = useAction(() => lobbies.addBots({ code, level, count: 1 }));
  const firstFree = occupants.findIndex(isFree);
  return (
    <section class="stack lobby-seats">
      <h2 class="visually-hidden">{t.seats}</h2>
      <Rows>
        {occupants.map((occupant, seat) =>
          isFree(occupant) ? (
            <Row key={seat} badge={seat + 1} title={<span class="seat-free">{t.free}</span>}>
              {isHost && seat === firstFree && (
                <Button icon="plus" busy={addBot.busy} onClick={() => addBot.run()}>
                  {t.addBot}
                </Button>
              )}
            </Row>
          ) : (
            <Seat key={`${seat} ${occupant.playerId}`} {...{ lobby, occupant, seat, isHost }} />
          ),
        )}
      </Rows>
      {isHost && firstFree >= 0 && (
        <BotLevelField game={lobby.settings?.game ?? ""} value={level} onValue={onLevel} />
      )}
    </section>
  );
}

interface SeatProps extends Pick<Props, "lobby" | "isHost"> {
  occupant: Occupant;
  seat: number;
}

function Seat({ lobby, occupant, seat, isHost }: SeatProps) {
  const [isAsking, setAsking] = useState(false);
  const clear = useAction(() => lobbies.clearSeat({ code: lobby.code, seat }));
  const { playerId, botLevel } = occupant;
  const levels = useLoad(() => listBotLevels(), []).value?.levels;
  const levelLabel = levels?.find((level) => level.name === botLevel)?.label;
  const isMine = playerId === me.value?.id;
  const name = botLevel ? t.bot : isolated(occupant.name);
  return (
    <Row
      marked={isMine}
      badge={<Icon name={occupant.bot ? "bot" : "person"} />}
      title={name}
      details={dotted(
        isMine && shared.you,
        playerId === lobby.hostId && t.host,
        botLevel ? capitalised(levelLabel ?? botLevel) : occupant.bot && t.bot,
      )}
    >
      {isHost && !isMine && (
        <Button
          kind="quiet"
          icon="close"
          label={t.remove(name)}
          onClick={() => (botLevel ? clear.run() : setAsking(true))}
        />
      )}
      {isAsking && (
        <Confirm
          title={t.remove(name)}
          action={t.removeAction}
          danger
          busy={clear.busy}
          onConfirm={clear.run}
          onClose={() => setAsking(false)}
        >
          <p>{t.removeText}</p>
        </Confirm>
      )}
    </Row>
  );
}
