/** The club's pages load together, with a style sheet of their own. */

import { loadStyles } from "../ui/styles";
import { ClubPage } from "./ClubPage";
import styles from "./club.css?url";
import { NewTournamentPage } from "./organise/NewTournamentPage";
import { ScreenPage } from "./screen/ScreenPage";
import { SeasonPage } from "./season/SeasonPage";
import { TournamentPage } from "./tournament/TournamentPage";

export const pages = loadStyles(styles).then(() => ({
  ClubPage,
  NewTournamentPage,
  ScreenPage,
  SeasonPage,
  TournamentPage,
}));

export type ClubPages = Awaited<typeof pages>;
