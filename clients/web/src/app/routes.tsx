import { lazy, Route, Router } from "preact-iso";

const TablePage = lazy(() => import("../pages/TablePage"));
const ReplayPage = lazy(() => import("../pages/ReplayPage"));

export function Routes() {
  return (
    <Router>
      <Route path="/table/:id" component={TablePage} />
      <Route path="/table/:id/replay" component={ReplayPage} />
    </Router>
  );
}
