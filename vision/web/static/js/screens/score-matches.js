// Past matches, and the scores as a file to take away or bring in.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { act, refresh, scores } from "../match.js";
import { button } from "../parts/controls.js";
import { notice } from "../parts/notices.js";
import { openSheet } from "../parts/sheet.js";
import { entryList, gamesTable } from "./score-entries.js";

const MAX_IMPORT_MB = 10; // some five hundred evenings
const LINK_MS = 60_000; // for the browser to save a file, before its memory is freed

const day = ({ begun }) => begun && new Date(begun).toLocaleDateString([], { dateStyle: "medium" });
const result = ({ players, totals }) =>
  players.map((name, k) => [k > 0 && ", ", h("bdi", name), ` ${totals[name]}`]);
const summary = (match) => [day(match), match.progress].filter(Boolean).join(" · ");

/** One sheet, which shows the list or one match, such as `first`. `onResume` is called when another match is taken up. */
export function openMatches(onResume, first) {
  const [news, body] = [h(".stack"), h(".stack.past")];
  const close = openSheet("Past matches", news, body);
  let turn = 0;

  /** Runs a step that needs answers, saying that it is waiting, or why it failed. */
  const step =
    (work) =>
    async (...details) => {
      const mine = ++turn;
      fill(news, h("p.fine", { role: "status" }, "Loading…"));
      const outcome = await work(...details).catch((error) => error);
      if (mine !== turn) return;
      const again = () => step(work)(...details);
      if (outcome instanceof Error)
        fill(
          news,
          notice(
            "bad",
            outcome.message,
            outcome.status === 0 && button("Try again", again, { look: ".small" }),
          ),
        );
      else fill(news, outcome && notice("info", h("p", { role: "status" }, outcome)));
    };

  async function list(earlier = []) {
    const page = await post("matches", { skip: earlier.length });
    const matches = [...earlier, ...page.matches];
    const row = (match) =>
      h(
        "li",
        h(
          "button.entry",
          { type: "button", onclick: () => step(open)(match) },
          h("span.title", h("span", result(match)), h("span.fine", summary(match))),
        ),
      );
    fill(
      body,
      h(
        ".row.fill",
        matches.length > 0 && [
          button("Export", () => step(save)("json"), { look: ".small", symbol: "download" }),
          button("Export CSV", () => step(save)("csv"), { look: ".small", symbol: "download" }),
        ],
        button("Import", () => chooseFile(step(bringIn)), { look: ".small", symbol: "plus" }),
      ),
      matches.length
        ? h("ol.entries", { "aria-label": "Matches" }, matches.map(row))
        : h("p.muted", "No match has been played yet."),
      matches.length < page.count && button("List more", () => step(list)(matches), { look: ".quiet.small" }),
    );
  }

  async function open({ id }) {
    const { match } = await post("score", { match: id, whole: true });
    const resume = async () => (await act("resume", { match: id })) && onResume(close());
    fill(
      body,
      h(".title", h("h3", summary(match)), h("p", result(match))),
      h(
        ".row.fill",
        button("All matches", () => step(list)(), { look: ".small" }),
        !match.over &&
          id !== scores.state?.match?.id &&
          button("Play on", resume, { look: ".small.primary" }),
      ),
      gamesTable(match),
      entryList(match, () => openMatches(onResume, match)),
    );
  }

  async function bringIn(file) {
    if (file.size > MAX_IMPORT_MB * 1e6)
      throw new Error("That file is too large to be a score file. Choose an exported scores.json.");
    const answer = await post("import", { text: await textOf(file) });
    await Promise.all([refresh(), list()]);
    return answer.notice;
  }

  first ? step(open)(first) : step(list)();
}

async function save(format) {
  const { name, type, text } = await post("export", { format });
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_MS);
}

function chooseFile(onFile) {
  const onchange = () => input.files[0] && onFile(input.files[0]);
  const input = h("input", { type: "file", accept: ".json,application/json", onchange });
  input.click();
}

/** Notepad and PowerShell may have saved it as UTF-16. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
}
