// Starts the Chromium that is installed, for the tests of the course's web pages.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

/** The setting CHROMIUM gives the browser's path, if it is not `chromium` on PATH. */
export function launchChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath)
    throw new Error("Put chromium on PATH, or set CHROMIUM to a browser's path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
