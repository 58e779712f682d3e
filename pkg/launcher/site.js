// Serves one folder's files, and nothing else.

import { createServer } from "node:http";
import compression from "@polka/compression";
import sirv from "sirv";

/** @import { Server, ServerResponse } from "node:http" */

/**
 * @param {string} folder
 * @returns {Server}
 */
export function siteServer(folder) {
  // A room shares one Wi-Fi. The usual filter would pass over the wasm and the lessons.
  const compress = compression({ mimes: /./ });
  // Without `dev`, sirv lists the files once, and throws if a rebuild takes one away.
  const sendFile = sirv(folder, { dev: true, setHeaders: describe });
  return createServer((request, response) => {
    if (request.method !== "GET" && request.method !== "HEAD") return void response.writeHead(405, { Allow: "GET, HEAD" }).end();
    // A range would count the bytes before compression, and sirv throws on a backward one.
    delete request.headers.range;
    response.setHeader("Vary", "Accept-Encoding");
    compress(request, response, () => sendFile(request, response));
  });
}

/**
 * @param {ServerResponse} response
 * @param {string} path
 * @returns {void}
 */
function describe(response, path) {
  // That folder is named after its contents.
  if (path.startsWith("/site-")) response.setHeader("Cache-Control", "max-age=31536000, immutable");
  else response.setHeader("Cache-Control", "no-cache");
  if (path.endsWith(".bin")) response.setHeader("Content-Type", "application/octet-stream");
}
