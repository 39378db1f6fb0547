import { randomUUID } from "node:crypto";
import { LobbyService } from "@api/lobbies_pb";
import { TableService } from "@api/play_pb";
import { PlayerService } from "@api/players_pb";
import { QueueService } from "@api/queue_pb";
import type { TableSettingsSchema, Update } from "@api/table_pb";
import { TournamentService } from "@api/tournaments_pb";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { createClient, type Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import type { Platform } from "../support";

export type Settings = MessageInitShape<typeof TableSettingsSchema>;

export const fresh = () => ({ requestId: randomUUID() });

function transportTo(platform: Platform, token = ""): Transport {
  return createConnectTransport({
    baseUrl: platform.secureUrl,
    interceptors: [
      (next) => (request) => {
        if (token) request.header.set("authorization", `Bearer ${token}`);
        return next(request);
      },
    ],
  });
}

/** Another player, who hosts a table and moves when the test says so. */
export class Friend {
  readonly players;
  readonly lobbies;
  readonly tables;
  readonly tournaments;
  readonly queue;
  code = "";
  tableId = "";

  private constructor(transport: Transport) {
    this.players = createClient(PlayerService, transport);
    this.lobbies = createClient(LobbyService, transport);
    this.tables = createClient(TableService, transport);
    this.queue = createClient(QueueService, transport);
    this.tournaments = createClient(TournamentService, transport);
  }

  static async arrive(platform: Platform, name = ""): Promise<Friend> {
    const { token } = await createClient(PlayerService, transportTo(platform)).createGuest(fresh());
    const friend = new Friend(transportTo(platform, token));
    if (name) await friend.players.updateMe({ ...fresh(), name });
    return friend;
  }

  /** Opens a lobby with one free seat, and returns the invite code. */
  async host(settings: Settings, { startWhenFull = true } = {}): Promise<string> {
    const request = {
      settings: { turnSeconds: 0, botPauseMs: 0, ...settings },
      startWhenFull,
    };
    const { lobby } = await this.lobbies.createLobby({ ...fresh(), ...request });
    const code = lobby?.code ?? "";
    const count = (lobby?.occupants.length ?? 0) - 2;
    if (count) await this.lobbies.addBots({ ...fresh(), code, count, level: "easy" });
    this.code = code;
    this.tableId = lobby?.tableId ?? "";
    return code;
  }

  async view(): Promise<Update> {
    const { update } = await this.tables.getView({ tableId: this.tableId, suggestion: true });
    return update as Update;
  }

  async sit() {
    const commitment = (await this.view()).table?.commitment;
    await this.tables.takeSeat({
      ...fresh(),
      tableId: this.tableId,
      commitment,
      randomness: "pal",
    });
  }

  /** Moves for as long as it is asked, and returns the table as it then stands. */
  async moveWhileAsked(): Promise<Update> {
    for (;;) {
      const update = await this.view();
      if (!update.prompt) return update;
      await this.#answer(update);
    }
  }

  async playToTheEnd() {
    let answered = "";
    for await (const { update } of this.tables.watch({ tableId: this.tableId, suggestion: true })) {
      if (!update?.prompt || update.prompt.id === answered) continue;
      answered = update.prompt.id;
      await this.#answer(update);
    }
  }

  /** The kinds of all the events so far. */
  async eventKinds(): Promise<string[]> {
    const { events } = await this.tables.listEvents({ tableId: this.tableId, pageSize: 200 });
    return events.map(({ kind }) => kind);
  }

  #answer({ prompt }: Update) {
    const answer = { promptId: prompt?.id, move: prompt?.suggestion };
    return this.tables.submitMove({ ...fresh(), tableId: this.tableId, ...answer });
  }
}
