// A connection to a server, and the calls that this client makes outside a match.

import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import type * as pb from "./messages.js";
import { Backoff, explain, reopening } from "./retries.js";

const CALL_MS = 10_000;
const CHANNEL: grpc.ChannelOptions = {
  "grpc.keepalive_time_ms": 10_000,
  "grpc.keepalive_timeout_ms": 5000,
  "grpc.max_reconnect_backoff_ms": 1000,
};

const protos = loadSync(["cardhall/v1/lobbies.proto", "cardhall/v1/matches.proto"], {
  includeDirs: [fileURLToPath(new URL("../../../protos", import.meta.url))],
  enums: String,
  defaults: true,
  oneofs: true,
});
const { v1 } = (grpc.loadPackageDefinition(protos) as unknown as pb.Lobbies & pb.Matches).cardhall;

type Attempt<Response> = (
  headers: grpc.Metadata,
  options: grpc.CallOptions,
  done: grpc.requestCallback<Response>,
) => void;

export class Client {
  private readonly players;
  private readonly matches;
  private readonly lobbies;
  private readonly tables;
  private token = "";

  constructor(address: string, tls: boolean) {
    const credentials = tls ? grpc.credentials.createSsl() : grpc.credentials.createInsecure();
    this.players = new v1.PlayerService(address, credentials, CHANNEL);
    this.matches = new v1.MatchService(address, credentials, CHANNEL);
    this.lobbies = new v1.LobbyService(address, credentials, CHANNEL);
    this.tables = new v1.TableService(address, credentials, CHANNEL);
  }

  async logInAsGuest(joinPassword = ""): Promise<void> {
    const request = { requestId: randomUUID(), joinPassword, bot: true };
    const guest = await this.call<pb.Guest>((...how) => this.players.createGuest(request, ...how));
    this.token = guest.token;
  }

  async playBots(settings: pb.TableSettings, botLevel = ""): Promise<pb.Reservation> {
    const request = { requestId: randomUUID(), settings, botLevel };
    const table = await this.call<pb.NewTable>((...how) => this.matches.playBots(request, ...how));
    return table.reservation!;
  }

  /** Joins a lobby, and waits for its table. */
  async join(code: string): Promise<pb.Reservation> {
    const request = { requestId: randomUUID(), code };
    await this.call((...how) => this.lobbies.joinLobby(request, ...how));
    const watch = () => this.lobbies.watchLobby({ code }, this.headers());
    for await (const { lobby } of reopening<pb.LobbyUpdate>(watch)) {
      if (lobby?.reservation) return lobby.reservation;
    }
    throw new Error("the lobby ended with no table");
  }

  openPlayStream(tableId: string) {
    return this.tables.play(this.headers(tableId));
  }

  async record(tableId: string): Promise<pb.MatchRecord> {
    const fetch: Attempt<pb.Recorded> = (...how) => this.tables.getRecord({ tableId }, ...how);
    return (await this.call(fetch, tableId)).record!;
  }

  close(): void {
    for (const stub of [this.players, this.matches, this.lobbies, this.tables]) stub.close();
  }

  /** Every attempt sends the same request, so its id makes it take effect once. */
  private async call<Response>(attempt: Attempt<Response>, tableId = ""): Promise<Response> {
    const backoff = new Backoff();
    for (;;) {
      try {
        return await new Promise((resolve, reject) =>
          attempt(this.headers(tableId), { deadline: Date.now() + CALL_MS }, (error, response) =>
            error ? reject(explain(error)) : resolve(response!),
          ),
        );
      } catch (error) {
        await backoff.waitOrThrow(error);
      }
    }
  }

  private headers(tableId = ""): grpc.Metadata {
    const headers = new grpc.Metadata();
    if (this.token) headers.set("authorization", `Bearer ${this.token}`);
    if (tableId) headers.set("cardhall-table", tableId);
    return headers;
  }
}
