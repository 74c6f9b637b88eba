// Fetches a published theme as an app would: cheaply when it has not changed, and from its own
// copy when the server cannot be reached.   Usage: node app.mjs THEME_URL [dark]
import { readFile, writeFile } from "node:fs/promises";
import process from "node:process";

const COPY = "theme-copy.json";

/** @typedef {Record<string, unknown>} Config */

/** @param {string} url @returns {Promise<{revision: number, config: Config}>} */
async function currentTheme(url) {
  const kept = await readFile(COPY, "utf8").then(JSON.parse, () => undefined);
  const headers = kept ? { "If-None-Match": kept.etag } : {};
  const response = await fetch(url, { headers }).catch(() => undefined);
  if (response?.ok) {
    const theme = await response.json();
    await writeFile(COPY, JSON.stringify({ etag: response.headers.get("ETag"), theme }));
    return theme;
  }
  if (!kept || response?.status === 404) throw new Error(`There is no theme at ${url}`);
  return kept.theme;
}

/** @param {unknown} under @param {unknown} over @returns {unknown} */
function overlay(under, over) {
  if (under?.constructor !== Object || over?.constructor !== Object) return over ?? under;
  const keys = Object.keys({ ...under, ...over });
  return Object.fromEntries(keys.map((key) => [key, overlay(under[key], over[key])]));
}

const [url, mode] = process.argv.slice(2);
const { dark, ...light } = (await currentTheme(url)).config;
process.stdout.write(`${JSON.stringify(mode === "dark" ? overlay(light, dark) : light, null, 2)}\n`);
