import { explained, tables } from "./calls";

/** What friends can do at a table besides playing. The next update shows what came of each. */
export function hostingActions(tableId: string) {
  const done = async (call: Promise<unknown>) => {
    await explained(call);
  };
  return {
    pause: () => done(tables.pauseTable({ tableId })),
    resume: () => done(tables.resumeTable({ tableId })),
    takeBackMove: () => done(tables.takeBackMove({ tableId })),
    giveSeatToBot: (seat: number) => done(tables.giveSeatToBot({ tableId, seat })),
    changeHost: (seat: number) => done(tables.changeHost({ tableId, seat })),
    endMatch: () => done(tables.endMatch({ tableId })),
    updateTable: (changes: { noHints?: boolean; watchByCode?: boolean }) =>
      done(tables.updateTable({ tableId, ...changes })),
    answerJoin: (playerId: string, allow: boolean, seat?: number) =>
      done(tables.answerJoin({ tableId, playerId, allow, seat })),
  };
}
