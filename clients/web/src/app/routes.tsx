import type { AnyComponent } from "preact";
import { lazy, Route, Router } from "preact-iso";
import type { ClubPages } from "../club/pages";
// People arrive at these two, so they come with the first script.
import HomePage from "../pages/home/HomePage";
import InvitePage from "../pages/lobby/InvitePage";
import { t } from "./messages";
import { Notice } from "./Notice";

const PlayPage = lazy(() => import("../pages/setup/PlayPage"));
const HostPage = lazy(() => import("../pages/setup/HostPage"));
const QueuePage = lazy(() => import("../pages/setup/QueuePage"));
const JoinPage = lazy(() => import("../pages/lobby/JoinPage"));
const RematchPage = lazy(() => import("../pages/lobby/RematchPage"));
const PublicPage = lazy(() => import("../pages/lists/PublicPage"));
const HistoryPage = lazy(() => import("../pages/lists/HistoryPage"));
const LeadersPage = lazy(() => import("../pages/lists/LeadersPage"));
const RulesPage = lazy(() => import("../pages/setup/RulesPage"));
const AccountPage = lazy(() => import("../pages/account/AccountPage"));
const SettingsPage = lazy(() => import("../pages/account/SettingsPage"));
const TablePage = lazy(() => import("../pages/TablePage"));
const ReplayPage = lazy(() => import("../pages/ReplayPage"));
const ReviewPage = lazy(() => import("../pages/ReviewPage"));
const PlayerPage = lazy(() => import("../pages/player/PlayerPage"));

const club = (name: keyof ClubPages) =>
  lazy(async () => (await (await import("../club/pages")).pages)[name] as AnyComponent);
const ClubPage = club("ClubPage");
const NewTournamentPage = club("NewTournamentPage");
const ScreenPage = club("ScreenPage");
const TournamentPage = club("TournamentPage");
const SeasonPage = club("SeasonPage");

const NotFoundPage = () => <Notice title={t.notFound} text={t.notFoundText} />;

export function Routes() {
  return (
    <Router>
      <Route path="/" component={HomePage} />
      <Route path="/play/:game?" component={PlayPage} />
      <Route path="/host/:game?" component={HostPage} />
      <Route path="/queue/:game?" component={QueuePage} />
      <Route path="/rules/:game?" component={RulesPage} />
      <Route path="/join" component={JoinPage} />
      <Route path="/join/:code" component={InvitePage} />
      <Route path="/rematch/:id" component={RematchPage} />
      <Route path="/lobbies" component={PublicPage} />
      <Route path="/history" component={HistoryPage} />
      <Route path="/leaders/:game?" component={LeadersPage} />
      <Route path="/account" component={AccountPage} />
      <Route path="/settings" component={SettingsPage} />
      <Route path="/table/:id" component={TablePage} />
      <Route path="/table/:id/replay" component={ReplayPage} />
      <Route path="/table/:id/review" component={ReviewPage} />
      <Route path="/player/:id" component={PlayerPage} />
      <Route path="/tournaments" component={ClubPage} />
      <Route path="/tournaments/new" component={NewTournamentPage} />
      <Route path="/tournament/:code/screen" component={ScreenPage} />
      <Route path="/tournament/:code/:tab?" component={TournamentPage} />
      <Route path="/season/:name" component={SeasonPage} />
      <Route default component={NotFoundPage} />
    </Router>
  );
}
