import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** Chromium is told that this is 127.0.0.1. Unlike localhost, it doesn't count as secure. */
export const INSECURE_HOST = "cardhall.test";

export const CARDHALL = fileURLToPath(new URL("../../../../.venv/bin/cardhall", import.meta.url));

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** The real platform, as `cardhall serve` runs it, with data of its own and the built client. */
export class Platform {
  readonly folder = mkdtempSync(join(tmpdir(), "cardhall-"));
  #settings: Record<string, string>;
  #ports: number[] = [];
  #process?: ChildProcess;

  /** Settings are named as in the environment, such as `CARDHALL_JOIN_PASSWORD`. */
  constructor(settings: Record<string, string> = {}) {
    this.#settings = settings;
  }

  /** As on a club's network: plain http, and not secure. */
  get url() {
    return `http://${INSECURE_HOST}:${this.#ports[0]}`;
  }

  /** The same pages, at an address that a browser counts as secure. */
  get secureUrl() {
    return `http://127.0.0.1:${this.#ports[0]}`;
  }

  /** For the terminal client's `--server`. */
  get grpcAddress() {
    return `127.0.0.1:${this.#ports[1]}`;
  }

  /** Starts it or, after `kill`, starts it again with the same ports and data. */
  async start() {
    if (!this.#ports.length) this.#ports = await freePorts(2);
    const [web, grpc] = this.#ports.map(String) as [string, string];
    const flags = ["--web-port", web, "--port", grpc, "--data", this.folder];
    const env = { ...process.env, ...this.#settings };
    const child = spawn(CARDHALL, ["serve", ...flags], {
      env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#process = child;
    let said = "";
    await new Promise<void>((resolve, reject) => {
      child.stderr.on("data", (text) => {
        said += text;
        if (said.includes("Play in a browser at")) resolve();
      });
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`cardhall serve ended:\n${said}`)));
    });
    // After a page has called it too early, the bridge waits up to a second to connect again.
    const call = { method: "POST", headers: { "content-type": "application/json" }, body: "{}" };
    const address = `${this.secureUrl}/cardhall.v1.GameService/ListGames`;
    while ((await fetch(address, call)).status === 503) await setTimeout(50);
  }

  async kill(signal: NodeJS.Signals = "SIGKILL") {
    const child = this.#process;
    if (child?.kill(signal)) await once(child, "exit");
  }

  async remove() {
    await this.kill("SIGTERM");
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
