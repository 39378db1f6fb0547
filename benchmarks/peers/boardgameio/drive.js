// Plays back-to-back matches with real boardgame.io clients (one websocket per seat)
// and prints one JSON line. Server cost includes lobby calls and connects.
// Usage: node drive.js PORT SERVER_PID TABLES SECONDS THINK_MS
const { execFileSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { Client, LobbyClient } = require('boardgame.io/client');
const { SocketIO } = require('boardgame.io/multiplayer');
const { SEATS, Shedding, randomLegalMove } = require('./game');

const WARMUP_MS = 4000;
const MS_PER_TICK = 1000 / Number(execFileSync('getconf', ['CLK_TCK']));

// User + system CPU time of a process, all threads.
function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').pop().split(' ');
  return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
}

function rssMb(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

// Creates a match through the lobby API and returns the credentials of each seat.
async function createTable(server) {
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(Shedding.name, { numPlayers: SEATS });
  const seats = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const joined = await lobby.joinMatch(Shedding.name, matchID, { playerName: `p${seat}` });
    seats.push({ matchID, playerID: joined.playerID, credentials: joined.playerCredentials });
  }
  return seats;
}

function connect(server, seat) {
  const socketOpts = { transports: ['websocket'], forceNew: true };
  const multiplayer = SocketIO({ server, socketOpts });
  const client = Client({ game: Shedding, numPlayers: SEATS, multiplayer, debug: false, ...seat });
  client.start();
  return client;
}

// Plays one seat to game over. A round trip runs from sending a move to seeing its new state.
function playSeat(client, thinkMs, onRoundTrip) {
  let pending = null;
  return new Promise((resolve) => {
    client.subscribe((state) => {
      if (!state) return;
      if (pending && state._stateID > pending.stateID) {
        onRoundTrip(performance.now() - pending.sentAt);
        pending = null;
      }
      if (state.ctx.gameover) return resolve();
      if (pending || state.ctx.currentPlayer !== client.playerID) return;
      pending = { stateID: state._stateID };
      const [name, ...args] = randomLegalMove(state.G);
      const send = () => {
        pending.sentAt = performance.now();
        client.moves[name](...args);
      };
      if (thinkMs) setTimeout(send, Math.random() * 2 * thinkMs);
      else send();
    });
  });
}

async function playForever(server, thinkMs, stats) {
  for (;;) {
    const clients = (await createTable(server)).map((seat) => connect(server, seat));
    // Start only once every seat has its first state.
    while (!clients.every((client) => client.getState())) await sleep(1);
    const note = (ms) => stats.roundTrips.push(ms);
    await Promise.all(clients.map((client) => playSeat(client, thinkMs, note)));
    clients.forEach((client) => client.stop());
    stats.matches += 1;
  }
}

async function main() {
  const [port, serverPid, tables, seconds, thinkMs] = process.argv.slice(2).map(Number);
  const stats = { roundTrips: [], matches: 0 };
  const server = `http://127.0.0.1:${port}`;
  for (let table = 0; table < tables; table++) playForever(server, thinkMs, stats);

  await sleep(WARMUP_MS);
  Object.assign(stats, { roundTrips: [], matches: 0 });
  const start = { wall: performance.now(), server: cpuMs(serverPid), driver: cpuMs('self') };
  await sleep(seconds * 1000);

  const sorted = stats.roundTrips.sort((a, b) => a - b);
  const moves = sorted.length;
  if (moves === 0) throw new Error('no move completed');
  const round = (value) => Number(value.toFixed(2));
  console.log(JSON.stringify({
    tables,
    moves,
    matches: stats.matches,
    moves_per_s: round(moves / ((performance.now() - start.wall) / 1000)),
    cpu_ms_per_move: round((cpuMs(serverPid) - start.server) / moves),
    p50_ms: round(sorted[Math.floor(moves * 0.5)]),
    p99_ms: round(sorted[Math.floor(moves * 0.99)]),
    rss_mb: round(rssMb(serverPid)),
    driver_cpu_ms_per_move: round((cpuMs('self') - start.driver) / moves),
  }));
  process.exit(0);
}

main();
