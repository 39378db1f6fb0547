/** Who is playing. The login is kept in local storage, so every tab is the same player. */

import { type Player, PlayerService } from "@api/players_pb";
import { Code, createClient } from "@connectrpc/connect";
import { computed, signal } from "@preact/signals";
import { stored } from "../storage";
import { LoginDeclined, reasonOf } from "./refusals";
import { anonymous } from "./transport";

interface Login {
  id: string;
  name: string;
  guest: boolean;
  madeUpName: boolean;
  /** Empty once the server has refused it. */
  token: string;
}

const players = createClient(PlayerService, anonymous);

/** By server id, since one address may be given to one server after another. */
const logins = stored<Record<string, Login | undefined>>("logins", {});
const serverId = stored("server", "");

const login = computed(() => logins.value[serverId.value]);

/** The player, if this browser has one yet. A guest is made by the first call that needs one. */
export const me = computed<Omit<Login, "token"> | undefined>(() => login.value);

/** Whether a call can be made with no new guest and no question. */
export const loggedIn = computed(() => Boolean(login.value?.token));

interface Question {
  what: "join-password" | "password";
  decline: () => void;
}

/** What a call is waiting for the player to give, if anything. */
export const question = signal<Question | undefined>(undefined);

/** Shares one run of some work among those who ask while it is going on. */
function shared<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  return () => {
    running ??= work().finally(() => {
      running = undefined;
    });
    return running;
  };
}

/** Where other people reach this server, if it knows better than this page's own address. */
export const publicUrl = signal<string | undefined>(undefined);

let identified = false;

const identifyServer = shared(async () => {
  const server = await players.getServer({});
  serverId.value = server.serverId;
  publicUrl.value = server.webUrl.startsWith("http") ? server.webUrl : undefined;
  identified = true;
});

function save(next: Login | undefined) {
  logins.refresh();
  logins.value = { ...logins.peek(), [serverId.peek()]: next };
}

/** Keeps a new login or, with no token, what has changed about the present one. */
export function remember(player: Player | undefined, token = login.peek()?.token ?? "") {
  if (!player) return;
  const { id, name, guest, madeUpName } = player;
  save({ id, name, guest, madeUpName, token });
}

export function forget() {
  save(undefined);
}

export async function becomeGuest(joinPassword = "") {
  const { player, token } = await players.createGuest({ joinPassword });
  // Another tab may have made a guest meanwhile. The first one stands.
  logins.refresh();
  if (!login.peek()?.token) remember(player, token);
}

export async function logIn(name: string, password: string) {
  if (!identified) await identifyServer();
  const { player, token } = await players.logIn({ name, password });
  remember(player, token);
}

const bearer = (token = login.peek()?.token) => ({ headers: { authorization: `Bearer ${token}` } });

/** A token that no longer works is as good as logged out. */
export async function logOut() {
  await players.logOut({}, bearer()).catch((error) => {
    if (error.code !== Code.Unauthenticated) throw error;
  });
  forget();
}

/** Takes up a token that was handed over by `cardhall web`. */
export async function adoptToken(token: string) {
  await identifyServer();
  const { player } = await players.getMe({}, bearer(token));
  remember(player, token);
}

/** Has the frame ask the player, and waits until this tab or another changes the login. */
async function ask(what: Question["what"]) {
  const before = JSON.stringify(login.peek());
  let unsubscribe = () => {};
  try {
    await new Promise<void>((resolve, reject) => {
      question.value = { what, decline: () => reject(new LoginDeclined()) };
      unsubscribe = login.subscribe((now) => JSON.stringify(now) !== before && resolve());
    });
  } finally {
    unsubscribe();
    question.value = undefined;
  }
}

const obtainToken = shared(async () => {
  if (!identified) await identifyServer();
  for (;;) {
    const known = login.peek();
    if (known?.token) return known.token;
    if (known && !known.guest) {
      await ask("password");
      continue;
    }
    try {
      await becomeGuest();
    } catch (error) {
      if (reasonOf(error) !== "WRONG_JOIN_PASSWORD") throw error;
      await ask("join-password");
    }
  }
});

/** The player's token. With none, it makes a guest, or waits for the player to log in. */
export async function token(): Promise<string> {
  return (identified && login.peek()?.token) || obtainToken();
}

/** Notes that the server refused a token, so that the next call gets another. */
export async function tokenRefused(refused: string) {
  await identifyServer();
  logins.refresh();
  const known = login.peek();
  if (known?.token === refused) save({ ...known, token: "" });
}
