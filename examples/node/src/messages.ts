// Short names for the types that `npm run types` makes from the protos.

// Received
export type { CreateGuestResponse__Output as Guest } from "./generated/cardhall/v1/CreateGuestResponse.js";
export type { Event__Output as Event } from "./generated/cardhall/v1/Event.js";
export type { GetRecordResponse__Output as Recorded } from "./generated/cardhall/v1/GetRecordResponse.js";
export type { PlayBotsResponse__Output as NewTable } from "./generated/cardhall/v1/PlayBotsResponse.js";
export type { PlayResponse__Output as PlayResponse } from "./generated/cardhall/v1/PlayResponse.js";
export type { Prompt__Output as Prompt } from "./generated/cardhall/v1/Prompt.js";
export type { Record__Output as MatchRecord } from "./generated/cardhall/v1/Record.js";
export type { Reply__Output as Reply } from "./generated/cardhall/v1/Reply.js";
export type { Reservation__Output as Reservation } from "./generated/cardhall/v1/Reservation.js";
export type { Table__Output as Table } from "./generated/cardhall/v1/Table.js";
export type { Update__Output as Update } from "./generated/cardhall/v1/Update.js";
export type { WatchLobbyResponse__Output as LobbyUpdate } from "./generated/cardhall/v1/WatchLobbyResponse.js";

// Sent
export type { Move } from "./generated/cardhall/v1/Move.js";
export type { PlayRequest } from "./generated/cardhall/v1/PlayRequest.js";
export type { TableSettings } from "./generated/cardhall/v1/TableSettings.js";

// Services
export type { ProtoGrpcType as Lobbies } from "./generated/lobbies.js";
export type { ProtoGrpcType as Matches } from "./generated/matches.js";
