import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { reasonOf } from "../../api";
import { Page } from "../../app/Page";
import { Button, Field, Form, useAction } from "../../ui";
import { useNameOffer } from "../useNameOffer";
import { codeIn, lobbies, tournamentPath } from "./lobbies";
import { t } from "./messages";
import "./Lobby.css";

export default function JoinPage() {
  const [typed, setTyped] = useState("");
  const { route } = useLocation();
  const name = useNameOffer();
  const join = useAction(
    async () => {
      if (!(await name.save())) return;
      const code = codeIn(typed);
      const tournament = tournamentPath(code);
      if (tournament) return route(tournament);
      try {
        route(`/join/${(await lobbies.joinLobby({ code })).lobby?.code}`, true);
      } catch (error) {
        // The code is right, and its own page offers to ask for a seat or to watch.
        if (!["ASK_FOR_SEAT", "TABLE_FULL"].includes(reasonOf(error))) throw error;
        route(`/join/${encodeURIComponent(code)}?tried=1`, true);
      }
    },
    { inline: true },
  );
  return (
    <Page title={t.joinTitle}>
      <h1>{t.joinTitle}</h1>
      <Form onSubmit={join.run}>
        <Field
          class="code-input"
          label={t.code}
          hint={t.codeHint}
          error={join.error}
          value={typed}
          onValue={setTyped}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
          required
        />
        {name.field}
        <Button type="submit" kind="main" wide busy={join.busy}>
          {tournamentPath(codeIn(typed)) ? t.toTournament : t.takeSeat}
        </Button>
      </Form>
    </Page>
  );
}
