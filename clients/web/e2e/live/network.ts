import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { test as base } from "../support";

/** A relay on loopback between the browser and the platform, which can fail as a network does. */
export class Network {
  /** New connections are closed at once. */
  #down = false;
  #losingAnswers = false;
  readonly #sockets = new Set<Socket>();
  /** The connections whose latest request was for a table's stream. */
  readonly #watching = new Set<Socket>();
  readonly #silenced = new Set<Socket>();
  readonly #server = createServer((browser) => this.#relay(browser));

  constructor(private readonly platformUrl: URL) {}

  get url() {
    return `http://${this.platformUrl.hostname}:${(this.#server.address() as AddressInfo).port}`;
  }

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
  }

  async stop() {
    this.goDown();
    await once(this.#server.close(), "close");
  }

  goDown() {
    this.#down = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Requests still arrive, but nothing comes back. */
  loseAnswers() {
    this.#losingAnswers = true;
  }

  /** The table's open streams carry nothing more, and neither end is told. */
  silenceStreams() {
    for (const socket of this.#watching) this.#silenced.add(socket);
  }

  comeBack() {
    this.goDown();
    this.#down = this.#losingAnswers = false;
  }

  get openStreams(): number {
    return this.#watching.size;
  }

  #relay(browser: Socket) {
    if (this.#down) return void browser.destroy();
    const platform = connect(Number(this.platformUrl.port), "127.0.0.1");
    this.#sockets.add(browser);
    browser.on("data", (data) => {
      const path = /^(?:GET|POST) (\S+)/.exec(data.toString("latin1"))?.[1];
      if (path?.endsWith("/Watch")) this.#watching.add(browser);
      else if (path) this.#watching.delete(browser);
      platform.write(data);
    });
    platform.on("data", (data) => {
      if (!this.#losingAnswers && !this.#silenced.has(browser)) browser.write(data);
    });
    const close = () => {
      this.#sockets.delete(browser);
      this.#watching.delete(browser);
      browser.end();
      platform.destroy();
    };
    for (const socket of [browser, platform]) socket.on("close", close).on("error", close);
  }
}

export const test = base.extend<{ network: Network }>({
  network: async ({ platform }, use) => {
    const network = new Network(new URL(platform.url));
    await network.start();
    await use(network);
    await network.stop();
  },
});
