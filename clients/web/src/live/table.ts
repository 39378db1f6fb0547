import type { Update } from "@api/table_pb";
import { computed, signal } from "@preact/signals";
import { explain, sleep } from "../api";
import { struggling } from "../api/retries";
import { noteChange } from "../shuffle/evidence";
import { Feed } from "../table/feed";
import { type Connection, EXTRAS, type SeatActions } from "../table/model";
import { toast } from "../ui";
import { explained, tables } from "./calls";
import { hostingActions } from "./hosting";
import { resendMove, sendMove } from "./moves";
import { shouldSit, sit } from "./seat";
import { TableStream } from "./stream";
import { wantStream } from "./tabs";

const UPDATE_AFTER_MOVE_MS = 2000;

/** One page's visit to a live table, as a player or a spectator. */
export class LiveTable {
  readonly feed = new Feed();
  readonly stream: TableStream;
  readonly actions: SeatActions;
  /** Why the table can't be shown. */
  readonly failure = signal<unknown>(undefined);
  readonly connection = computed<Connection>(() =>
    struggling.value && !this.ended.value ? "reconnecting" : this.stream.connection.value,
  );

  // Each of these changes seldom, so what reads one is not redrawn at every update.
  readonly gameId = computed(() => this.#update?.table?.settings?.game);
  readonly seat = computed(() => this.#update?.seat);
  readonly tournament = computed(() => this.#update?.table?.tournamentCode);
  readonly ended = computed(() => !!this.#update?.result);

  /** This visit began before the match had ended. */
  sawPlay = false;

  #sitting = false;

  constructor(readonly tableId: string) {
    this.stream = new TableStream(tableId, (update, rejoined) => this.#receive(update, rejoined));
    this.actions = this.#makeActions();
    this.feed.listen(noteChange);
  }

  get #update(): Update | undefined {
    return this.feed.latest.value?.update;
  }

  /** Follows the table, and returns a function that stops. A move on its way is still sent. */
  start(): () => void {
    const stop = new AbortController();
    wantStream(stop.signal);
    resendMove(this.tableId).catch(report);
    this.stream.run(stop.signal).catch((error) => {
      this.failure.value = error;
    });
    return () => stop.abort();
  }

  #makeActions(): SeatActions {
    const { tableId } = this;
    return {
      ...hostingActions(tableId),
      submit: async (promptId, move) => {
        await explained(sendMove(tableId, promptId, move));
        void this.#expectUpdateAfter(promptId);
      },
      preview: (move, signal) => {
        const request = { tableId, move, partial: true, extras: EXTRAS };
        return explained(tables.previewMove(request, { signal }));
      },
      hint: () => explained(tables.getHint({ tableId })),
      chat: async (text) => {
        await explained(tables.sendChat({ tableId, text }));
      },
      leave: async () => {
        await explained(tables.leaveTable({ tableId }));
      },
      takeSeatBack: async () => {
        if (this.#update) await explained(sit(this.#update));
      },
    };
  }

  #receive(update: Update, rejoined: boolean) {
    this.sawPlay ||= !!update.table && !update.result;
    this.feed.push(update);
    if (this.#sitting || !shouldSit(update, this.feed.log.peek(), rejoined)) return;
    this.#sitting = true;
    sit(update)
      .catch(report)
      .finally(() => {
        this.#sitting = false;
      });
  }

  /** If the server has answered a move but the stream doesn't show it, the stream is dead. */
  async #expectUpdateAfter(promptId: string) {
    await sleep(UPDATE_AFTER_MOVE_MS);
    if (this.#update?.prompt?.id === promptId) this.stream.reopen();
  }
}

function report(error: unknown) {
  toast(explain(error));
}
