import type { Game } from "@api/games_pb";
import { TournamentStatus } from "@api/tournaments_pb";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { PendingPage } from "../../app/Notice";
import { Page } from "../../app/Page";
import { dotted } from "../../app/Rows";
import { useGame } from "../../pages/useGame";
import { LinkButton } from "../../ui";
import { t } from "../messages";
import { Organise, StartButton } from "../organise/Organise";
import { NoTournament } from "../parts";
import { isEntered, useGoToTable } from "../seats";
import { useAwake } from "../useAwake";
import { useTournament, type View } from "../useTournament";
import { stageOf, titleOf } from "../wording";
import { About, Invite } from "./About";
import { OwnPart } from "./OwnPart";
import { Entrants, Standings } from "./Standings";
import { Tables } from "./Tables";

/** The night's one link: the way in for a newcomer, and then the standings. */
export function TournamentPage({ code, tab = "" }: { code: string; tab?: string }) {
  const watching = useTournament(code);
  const view = watching.value;
  const game = useGame(view?.tournament.settings.table?.game);
  useGoToTable(view);
  useAwake(Boolean(view && isEntered(view)));
  useProperAddress(code, view?.tournament.code);

  // A seat must be taken soon after it is given.
  const entered = view && isEntered(view);
  useEffect(() => void (entered && import("../../pages/TablePage")), [entered]);

  if (!view) return <NoTournament {...watching} />;
  if (!game.value) return <PendingPage {...game} />;
  return <Tournament view={view} game={game.value.game} tab={tab} />;
}

/** A code may be typed in any letter case, and with spaces. */
function useProperAddress(typed: string, code: string | undefined) {
  const { route, url } = useLocation();
  useEffect(() => {
    if (code && code !== typed) route(url.replace(/(\/tournament\/)[^/?]+/, `$1${code}`), true);
  }, [typed, code]);
}

function Tournament({ view, game, tab }: { view: View; game: Game; tab: string }) {
  const { tournament } = view;
  const title = titleOf(tournament, [game]);
  const base = `/tournament/${tournament.code}`;
  const hasBegun = tournament.round > 0;
  const tabs = [
    {
      id: "",
      label: hasBegun ? t.standings : t.players,
      Content: hasBegun ? Standings : Gathering,
    },
    ...(hasBegun ? [{ id: "tables", label: t.tables, Content: Tables }] : []),
    { id: "about", label: t.about, Content: About },
    ...(view.isOrganiser ? [{ id: "organise", label: t.organise, Content: Organise }] : []),
  ];
  const current = tabs.find(({ id }) => id === tab) ?? tabs[0];
  return (
    <Page title={dotted(title, current?.label)} wide>
      <div class="tournament">
        <div class="club-heading">
          <div>
            <h1>
              <bdi>{title}</bdi>
            </h1>
            <p class="soft" role="status">
              {dotted(tournament.settings.name && game.name, stageOf(tournament))}
            </p>
          </div>
          <LinkButton href={`${base}/screen`} icon="screen" class="to-screen">
            <span>{t.bigScreen}</span>
          </LinkButton>
        </div>
        <OwnPart view={view} />
        {view.isOrganiser && <StartButton view={view} />}
        <nav class="game-ways" aria-label={t.parts}>
          {tabs.map(({ id, label }) => (
            <a
              key={id}
              href={id ? `${base}/${id}` : base}
              aria-current={id === current?.id ? "page" : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        {current && <current.Content view={view} game={game} />}
      </div>
    </Page>
  );
}

/** Before the first round. An organiser has the invitation first, and a player the list. */
function Gathering({ view }: { view: View }) {
  const invite = view.tournament.status === TournamentStatus.OPEN && <Invite view={view} />;
  return (
    <div class="club-columns">
      {view.isOrganiser && invite}
      <Entrants view={view} />
      {!view.isOrganiser && invite}
    </div>
  );
}
