import type { Game } from "@api/games_pb";
import { EntrantStatus, type Standing } from "@api/tournaments_pb";
import { useState } from "preact/hooks";
import { Empty } from "../../app/Notice";
import { Row, Rows } from "../../app/Rows";
import { isolated } from "../../pages/wording";
import { Button, Confirm, Field, Icon, Sheet, useAction } from "../../ui";
import { tournaments } from "../api";
import { FormSheet } from "../FormSheet";
import { t as club } from "../messages";
import { useShortened } from "../parts";
import { remarks } from "../tournament/Standings";
import type { View } from "../useTournament";
import { nameOf } from "../wording";
import { t } from "./messages";
import { NameField, RoundFields, SeasonField, TableFields } from "./PlanFields";
import { changesFrom, planOf } from "./plan";

const LISTED_WITHOUT_SEARCH = 8;
const MOST_LISTED = 50;

interface Props {
  view: View;
  onClose: () => void;
}

export function SettingsSheet({ view, game, onClose }: Props & { game: Game }) {
  const { code, round, settings } = view.tournament;
  const [before] = useState(() => planOf(game, settings));
  const [plan, setPlan] = useState(before);
  const save = () => tournaments.updateTournament({ code, ...changesFrom(before, plan) });
  const fields = { plan, onChange: setPlan };
  return (
    <FormSheet title={t.settings} action={club.save} save={save} onClose={onClose}>
      <NameField {...fields} />
      {round === 0 && <TableFields {...fields} />}
      {round <= settings.rounds && <RoundFields {...fields} played={round} />}
      <SeasonField {...fields} />
    </FormSheet>
  );
}

export function PlayersSheet({ view, onClose }: Props) {
  const { code } = view.tournament;
  const [sought, setSought] = useState("");
  const [removing, setRemoving] = useState<Standing>();
  const change = useAction(async ({ entrant }: Standing, undo: boolean) => {
    await tournaments.removeEntrant({ code, entrant, undo });
    setRemoving(undefined);
  });
  const found = view.standings
    .filter(({ name }) => name.toLowerCase().includes(sought.trim().toLowerCase()))
    .sort((one, other) => one.name.localeCompare(other.name));
  const { shown, more } = useShortened(found, MOST_LISTED);

  if (removing) {
    return (
      <Confirm
        title={t.removeTitle(isolated(nameOf(removing)))}
        action={t.remove}
        danger
        busy={change.busy}
        onConfirm={() => change.run(removing, false)}
        onClose={() => setRemoving(undefined)}
      >
        <p>{t.removeText}</p>
      </Confirm>
    );
  }
  return (
    <Sheet title={club.players} onClose={onClose}>
      <div class="stack">
        {view.standings.length > LISTED_WITHOUT_SEARCH && (
          <Field label={t.find} type="search" value={sought} onValue={setSought} />
        )}
        {shown.length === 0 ? (
          <Empty text={sought ? t.nobodyFound : club.nobodyYet} />
        ) : (
          <Rows>
            {shown.map((each) => {
              const isRemoved = each.status === EntrantStatus.REMOVED;
              const action = isRemoved ? t.letBack : t.remove;
              return (
                <Row
                  key={each.entrant}
                  badge={<Icon name={each.bot ? "bot" : "person"} />}
                  title={isolated(nameOf(each))}
                  details={remarks(each)}
                >
                  <Button
                    kind={isRemoved ? "plain" : "danger"}
                    aria-label={`${action}: ${nameOf(each)}`}
                    onClick={() => (isRemoved ? change.run(each, true) : setRemoving(each))}
                  >
                    {action}
                  </Button>
                </Row>
              );
            })}
          </Rows>
        )}
        {more}
      </div>
    </Sheet>
  );
}

export function EndSheet({ view, onClose }: Props) {
  const { code, round } = view.tournament;
  const end = useAction(async () => {
    await tournaments.endTournament({ code });
    onClose();
  });
  return (
    <Confirm
      title={round ? t.endTitle : t.cancelTitle}
      action={round ? t.end : t.cancelAction}
      danger
      busy={end.busy}
      onConfirm={end.run}
      onClose={onClose}
    >
      <p>{round ? t.endText : t.cancelText}</p>
    </Confirm>
  );
}
