// A static host that a test can deploy to, and make misbehave.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";

const DIST = new URL("../../dist/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

// Serves dist/ under a sub-path. Each `release` gives its folder another name, and takes the old one away.
// `asked` lists the release's files as they are asked for, and `faults` maps one to what answers in its place.
export async function host() {
  const site = { release: 1, asked: [], faults: new Map() };
  const server = createServer((request, response) => {
    const path = request.url.replace("/school/", "").split("?")[0] || "index.html";
    const [, release, name] = path.match(/^site-r(\d)-(.*)/) ?? [];
    if (release ? Number(release) !== site.release : !["index.html", "offline.js"].includes(path)) return response.writeHead(404).end();
    const bytes = readFileSync(new URL(release ? `site-${name}` : path, DIST));
    const body = release ? bytes : Buffer.from(bytes.toString().replace(/site-(?=[0-9a-f]{12})/g, `site-r${site.release}-`));
    const file = name?.replace(/^\w+\//, "") ?? path;
    if (release) site.asked.push(file);
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream").setHeader("cache-control", "no-store");
    return site.faults.has(file) ? site.faults.get(file)(response, body) : response.end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const stop = () => server.close().closeAllConnections();
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}/school/`, stop });
}

export const signInPage = (response) => response.setHeader("content-type", "text/html").end("<!doctype html><title>Sign in to this network</title>");
