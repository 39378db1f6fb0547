import type { Game } from "@api/games_pb";
import { TournamentStatus } from "@api/tournaments_pb";
import { useState } from "preact/hooks";
import { Actions } from "../../app/Page";
import { Row, Rows } from "../../app/Rows";
import { listOf } from "../../i18n";
import { isolated } from "../../pages/wording";
import { Button, Icon, type IconName, toast, useAction } from "../../ui";
import { tournaments } from "../api";
import { t as club } from "../messages";
import { isOver } from "../seats";
import type { View } from "../useTournament";
import { nameOf } from "../wording";
import { t } from "./messages";
import { OrganisersSheet } from "./OrganisersSheet";
import { MOST_ROUNDS } from "./PlanFields";
import { EndSheet, PlayersSheet, SettingsSheet } from "./sheets";

/** Every change comes back through the tournament's stream, so no answer is read here. */
export function Organise({ view, game }: { view: View; game: Game }) {
  const { code, paused, round, settings, organisers, status } = view.tournament;
  const [sheet, setSheet] = useState<"settings" | "players" | "organisers" | "end">();
  const open = (name: typeof sheet, icon: IconName, title: string, details: string) => (
    <Row badge={<Icon name={icon} />} {...{ title, details }} onClick={() => setSheet(name)}>
      <Icon name="next" />
    </Row>
  );
  const isOn = !isOver(view);
  const rounds = settings.rounds + 1;
  const mayAdd = status !== TournamentStatus.CANCELLED && round < rounds && rounds <= MOST_ROUNDS;
  const sheetProps = { view, onClose: () => setSheet(undefined) };
  return (
    <div class="club-columns">
      <Rows>
        {isOn && round > 0 && (
          <Command
            icon={paused ? "play" : "pause"}
            title={paused ? t.carryOn : t.pause}
            details={paused ? t.carryOnText : t.pauseText}
            call={() => tournaments.updateTournament({ code, paused: !paused })}
            done={paused ? t.carriedOn : t.nowPaused}
          />
        )}
        {mayAdd && (
          <Command
            icon="plus"
            title={t.addRound}
            details={t.addRoundText(rounds)}
            call={() => tournaments.updateTournament({ code, rounds })}
            done={t.nowRounds(rounds)}
          />
        )}
        {open("settings", "settings", t.settings, round ? t.settingsText : t.settingsTextAtFirst)}
        {round > 0 && (
          <Row
            href={`/tournament/${code}/tables`}
            badge={<Icon name="list" />}
            title={t.results}
            details={t.resultsText}
          >
            <Icon name="next" />
          </Row>
        )}
      </Rows>
      <Rows>
        {isOn && !view.entry && (
          <Command
            icon="person"
            title={t.enterToo}
            details={t.enterTooText}
            call={() => tournaments.joinTournament({ code })}
            done={club.youAreIn}
          />
        )}
        {open("players", "people", club.players, t.playersText)}
        {open(
          "organisers",
          "shield",
          t.organisers,
          listOf(organisers.map((each) => isolated(nameOf(each)))),
        )}
        {isOn && open("end", "warning", round ? t.end : t.cancel, round ? t.endHint : t.cancelHint)}
      </Rows>
      {sheet === "settings" && <SettingsSheet {...sheetProps} game={game} />}
      {sheet === "players" && <PlayersSheet {...sheetProps} />}
      {sheet === "end" && <EndSheet {...sheetProps} />}
      {sheet === "organisers" && (
        <OrganisersSheet
          organisers={organisers}
          candidates={view.standings}
          set={(player, dismiss) => tournaments.setOrganiser({ code, player, dismiss })}
          onClose={sheetProps.onClose}
        />
      )}
    </div>
  );
}

interface CommandProps {
  icon: IconName;
  title: string;
  details: string;
  call: () => Promise<unknown>;
  /** What to say afterwards. */
  done: string;
}

/** A row that acts at a tap. */
function Command({ icon, title, details, call, done }: CommandProps) {
  const { run } = useAction(() => call().then(() => toast(done)));
  return <Row badge={<Icon name={icon} />} title={title} details={details} onClick={() => run()} />;
}

export function StartButton({ view: { tournament } }: { view: View }) {
  const { code, status, round, settings, activeEntrants } = tournament;
  const start = useAction(() => tournaments.startRound({ code }));
  if (status !== TournamentStatus.OPEN && status !== TournamentStatus.BETWEEN_ROUNDS) return null;
  const words = round >= settings.rounds ? t.startFinal : t.startRound(round + 1, activeEntrants);
  return (
    <Actions>
      <Button
        kind="main"
        wide
        busy={start.busy}
        aria-disabled={!activeEntrants}
        onClick={() => activeEntrants && start.run()}
      >
        {activeEntrants ? words : t.needsPlayers}
      </Button>
    </Actions>
  );
}
