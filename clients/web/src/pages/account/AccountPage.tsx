import { PlayerService } from "@api/players_pb";
import { useEffect, useState } from "preact/hooks";
import { client, listGames, me } from "../../api";
import { remember } from "../../api/login";
import { Page, Panel } from "../../app/Page";
import { Row, Rows } from "../../app/Rows";
import { Button, Field, Form, Icon, type IconName, toast, useAction, useLoad } from "../../ui";
import { rename } from "../useNameOffer";
import { gameName } from "../wording";
import { t } from "./messages";
import { DeleteSheet, LogInSheet, LogOutSheet, PasswordSheet } from "./sheets";

const SHEETS = {
  password: PasswordSheet,
  logIn: LogInSheet,
  logOut: LogOutSheet,
  delete: DeleteSheet,
};

export default function AccountPage() {
  const player = me.value;
  const isMember = player !== undefined && !player.guest;
  const [open, setOpen] = useState<keyof typeof SHEETS>();
  const OpenSheet = open && SHEETS[open];

  const row = (sheet: keyof typeof SHEETS, icon: IconName, title: string, details?: string) => (
    <Row
      badge={<Icon name={icon} />}
      title={title}
      details={details}
      onClick={() => setOpen(sheet)}
    >
      <Icon name="next" />
    </Row>
  );
  return (
    <Page title={t.account}>
      <div>
        <h1>{t.account}</h1>
        <p class="soft">{player ? (isMember ? t.member : t.guest) : t.nobody}</p>
      </div>
      <NameForm known={player?.name ?? ""} />
      <Rows>
        {isMember && row("password", "lock", t.changePassword)}
        {player?.guest && row("password", "lock", t.setPassword, t.setPasswordText)}
        {!isMember && row("logIn", "person", t.logIn, t.logInText)}
        {player && row("logOut", "leave", t.logOut)}
        {player && row("delete", "warning", t.delete)}
      </Rows>
      {player && <Ratings />}
      {OpenSheet && <OpenSheet isMember={isMember} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}

function NameForm({ known }: { known: string }) {
  const [typed, setTyped] = useState<string>();
  const save = useAction(
    async () => {
      await rename((typed ?? known).trim());
      setTyped(undefined);
      toast(t.nameSaved);
    },
    { inline: true },
  );
  return (
    <Panel>
      <Form onSubmit={save.run}>
        <Field
          label={t.name}
          value={typed ?? known}
          onValue={setTyped}
          error={save.error}
          autocomplete="nickname"
          required
        />
        <Button type="submit" kind="solid" busy={save.busy}>
          {t.saveName}
        </Button>
      </Form>
    </Panel>
  );
}

function Ratings() {
  const games = useLoad(() => listGames(), []).value;
  const about = useLoad((signal) => client(PlayerService).getMe({}, { signal }), []).value;
  // The name may have been changed on another device.
  useEffect(() => remember(about?.player), [about]);
  if (!about?.ratings.length) return null;
  return (
    <>
      <h2>{t.ratings}</h2>
      <Rows>
        {about.ratings.map(({ game, rating, matches }) => (
          <Row
            key={game}
            href={`/leaders/${game}`}
            badge={<Icon name="trophy" />}
            title={gameName(games, game)}
            details={t.matches(matches)}
          >
            <span class="row-figure">{rating}</span>
          </Row>
        ))}
      </Rows>
    </>
  );
}
