import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { plainCause } from "./disk.js";
import { SITE } from "./platform.js";

/** Where other devices find a server that listens on every network. */
const ownAddresses = () =>
  Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);

/** @type {(host: string, port: number) => void} */
export function serve(host, port) {
  const server = createServer(sirv(fileURLToPath(SITE), { dev: true, etag: true }));
  server.on("error", (error) => {
    console.error(`rootecho: cannot serve on ${host}:${port}: ${plainCause(error)} Try another --port.`);
    process.exitCode = 1;
  });
  server.listen(port, host, () => {
    const address = /** @type {import("node:net").AddressInfo} */ (server.address());
    const shared = host === "0.0.0.0" ? ownAddresses() : [];
    for (const name of shared.length ? shared : [host]) console.log(`RootEcho is at http://${name}:${address.port}/`);
  });
}
