import type { Game } from "@api/games_pb";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { explain } from "../../api";
import { PendingPage } from "../../app/Notice";
import { Actions, Page } from "../../app/Page";
import { saveSetup } from "../../pages/setup/setups";
import { useGame } from "../../pages/useGame";
import { useNameOffer } from "../../pages/useNameOffer";
import { Button, Form, Switch, toast, useAction } from "../../ui";
import { tournaments } from "../api";
import { t as club } from "../messages";
import { t } from "./messages";
import { NameField, RoundFields, SeasonField, TableFields } from "./PlanFields";
import { newPlan, settingsFrom } from "./plan";

export function NewTournamentPage() {
  const { game, season = "" } = useLocation().query;
  const loading = useGame(game);
  if (!loading.value) return <PendingPage {...loading} />;
  return (
    <Page title={club.newTournament}>
      <div>
        <h1>{club.newTournament}</h1>
        <p class="soft">{t.newText}</p>
      </div>
      <PlanForm game={loading.value.game} season={season} />
    </Page>
  );
}

function PlanForm({ game, season }: { game: Game; season: string }) {
  const [plan, setPlan] = useState(() => newPlan(game, season));
  const [plays, setPlays] = useState(true);
  const { route } = useLocation();
  const ownName = useNameOffer();
  const open = useAction(async () => {
    if (!(await ownName.save())) return;
    const { tournament } = await tournaments.createTournament({ settings: settingsFrom(plan) });
    const code = tournament?.code;
    saveSetup("club", plan.game, plan.setup);
    // The tournament exists either way, and its page offers to enter.
    if (plays) await tournaments.joinTournament({ code }).catch((error) => toast(explain(error)));
    route(`/tournament/${code}`, true);
  });
  const fields = { plan, onChange: setPlan };
  return (
    <Form onSubmit={open.run}>
      <NameField {...fields} />
      <h2 class="form-part">{t.theTables}</h2>
      <TableFields {...fields} />
      <h2 class="form-part">{t.theNight}</h2>
      <RoundFields {...fields} />
      <SeasonField {...fields} />
      <h2 class="form-part">{t.you}</h2>
      <Switch label={t.playToo} hint={t.playTooHint} value={plays} onValue={setPlays} />
      {ownName.field}
      <Actions>
        <Button type="submit" kind="main" wide busy={open.busy}>
          {t.open}
        </Button>
      </Actions>
    </Form>
  );
}
