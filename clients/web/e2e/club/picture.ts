// Makes the picture of the big screen. Run it with `npm run picture`; it needs pngquant.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { fresh } from "../live/friend";
import { expect, test } from "../support";
import { enter, gather, organise, playRound, QUICK } from "./night";

const PICTURE = fileURLToPath(new URL("../../../../docs/images/big-screen.png", import.meta.url));
const NAMES = [
  ...["calm-otter", "sly-fox", "bold-heron", "keen-lynx", "wry-badger", "brisk-wren"],
  ...["陳大文", "merry-seal", "shy-marten", "swift-hare", "wise-crane", "glad-panda"],
] as const;

test.use({ viewport: { width: 1280, height: 720 }, isMobile: false });

test("twelve players, between rounds", async ({ page, platform }) => {
  const friends = await gather(platform, NAMES);
  const [organiser] = friends;
  const table = { ...QUICK.table, players: 4, options: { deals: "3", rounds: "2" } };
  const code = await organise(organiser, { ...QUICK, table, name: "Friday club night", rounds: 4 });
  await enter(friends, code);
  for (let round = 0; round < 3; round++) await playRound(organiser, friends, code);
  const aBreak = { manualRounds: false, breakSeconds: 120 };
  await organiser.tournaments.updateTournament({ ...fresh(), code, ...aBreak });

  await page.goto(`/tournament/${code}/screen`);
  await expect(page.getByRole("timer")).toBeVisible();
  await page.screenshot({ path: PICTURE });
  execFileSync("pngquant", ["--force", "--speed=1", "--output", PICTURE, PICTURE]);
});
