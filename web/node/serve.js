import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { plainCause } from "./disk.js";
import { SITE } from "./platform.js";

/** @type {(host: string, port: number) => void} */
export function serve(host, port) {
  const server = createServer(sirv(fileURLToPath(SITE), { dev: true, etag: true }));
  server.on("error", (error) => {
    console.error(`rootecho: cannot serve on ${host}:${port}: ${plainCause(error)} Try another --port.`);
    process.exitCode = 1;
  });
  server.listen(port, host, () => {
    const address = /** @type {import("node:net").AddressInfo} */ (server.address());
    console.log(`RootEcho is at http://${host}:${address.port}/`);
  });
}
