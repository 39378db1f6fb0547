import type { GetSeasonResponse, Night, Season } from "@api/seasons_pb";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { listGames } from "../../api";
import { Empty } from "../../app/Notice";
import { Page } from "../../app/Page";
import { dotted, Row, Rows } from "../../app/Rows";
import { useRefresh } from "../../pages/useRefresh";
import { ago, gameName, isolated } from "../../pages/wording";
import { Button, Icon, LinkButton, useLoad } from "../../ui";
import { seasons } from "../api";
import { t } from "../messages";
import { t as organising } from "../organise/messages";
import { OrganisersSheet } from "../organise/OrganisersSheet";
import { CsvButton, NoSeason } from "../parts";
import { seasonPath, statusName } from "../wording";
import { SeasonSheet } from "./SeasonSheet";
import { SeasonTable } from "./SeasonTable";

export function SeasonPage({ name }: { name: string }) {
  const loading = useLoad((signal) => seasons.getSeason({ name }, { signal }), [name]);
  useRefresh(loading, true);
  if (!loading.value?.season) return <NoSeason {...loading} />;
  const { season, nights, standings } = loading.value;
  return (
    <Page title={season.name} wide>
      <div class="tournament">
        <div>
          <h1>
            <bdi>{season.name}</bdi>
          </h1>
          <p class="soft">{dotted(t.season, t.counting(season.bestNights))}</p>
        </div>
        {season.isOrganiser && <Controls {...{ season, standings }} reload={loading.reload} />}
        {standings.length ? (
          <>
            <SeasonTable standings={standings} nights={nights.length} />
            <div class="club-heading score-foot">
              <p class="field-hint">{season.bestNights ? t.droppedText : t.seasonText}</p>
              <CsvButton load={() => seasons.exportSeason({ name })} />
            </div>
          </>
        ) : (
          <Empty text={t.noResultsYet} />
        )}
        {nights.length > 0 && <Nights nights={nights} />}
      </div>
    </Page>
  );
}

interface ControlsProps extends Pick<GetSeasonResponse, "standings"> {
  season: Season;
  reload: () => void;
}

function Controls({ season, standings, reload }: ControlsProps) {
  const { name } = season;
  const [sheet, setSheet] = useState<"change" | "organisers">();
  const { route } = useLocation();
  const close = () => setSheet(undefined);
  return (
    <div class="club-ways season-ways">
      <LinkButton
        kind="main"
        icon="plus"
        href={`/tournaments/new?season=${encodeURIComponent(name)}`}
      >
        {t.newTournament}
      </LinkButton>
      <Button icon="settings" onClick={() => setSheet("change")}>
        {t.change}
      </Button>
      <Button icon="shield" onClick={() => setSheet("organisers")}>
        {organising.organisers}
      </Button>
      {sheet === "change" && (
        <SeasonSheet
          season={season}
          save={async ({ name: newName, bestNights }) => {
            const changed = await seasons.updateSeason({ name, newName, bestNights });
            route(seasonPath(changed.season?.name ?? name), true);
            reload();
          }}
          onClose={close}
        />
      )}
      {sheet === "organisers" && (
        <OrganisersSheet
          organisers={season.organisers}
          candidates={standings}
          set={(player, dismiss) =>
            seasons.setSeasonOrganiser({ name, player, dismiss }).then(reload)
          }
          onClose={close}
        />
      )}
    </div>
  );
}

function Nights({ nights }: { nights: readonly Night[] }) {
  const games = useLoad(() => listGames(), []).value;
  return (
    <>
      <h2>{t.tournaments}</h2>
      <Rows>
        {nights.map(({ code, name, game, status, createTime }, place) => (
          <Row
            key={place}
            href={code ? `/tournament/${code}` : undefined}
            badge={place + 1}
            title={isolated(name || t.unnamed(gameName(games, game)))}
            details={dotted(statusName(status), name && gameName(games, game), ago(createTime))}
          >
            {code && <Icon name="next" />}
          </Row>
        ))}
      </Rows>
    </>
  );
}
