// Turns a selection in a transcript into offsets, which count code points as the server's do.
import { $, $$ } from "./page.js";

function offset(leaf, node, within) {
  const before = new Range();
  before.setStart(leaf, 0);
  before.setEnd(node, within);
  return +leaf.dataset.start + [...before.toString()].length;
}

function selected() {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.rangeCount) return null;
  const range = selection.getRangeAt(0);
  const leaves = $$(".leaf").filter((leaf) => range.intersectsNode(leaf));
  const reader = leaves[0]?.closest(".reader");
  if (!reader?.contains(range.startContainer)) return null;
  const [first, last] = [leaves[0], leaves.filter((leaf) => reader.contains(leaf)).at(-1)];
  const from = first.contains(range.startContainer) && [range.startContainer, range.startOffset];
  const to = last.contains(range.endContainer) && [range.endContainer, range.endOffset];
  const start = offset(first, ...(from || [first, 0]));
  const end = offset(last, ...(to || [last, last.childNodes.length]));
  return start < end ? { reader, range, start, end } : null;
}

/** In the editor, what is selected becomes the quote. */
function quote({ reader, start, end }) {
  const fields = $("#editor")?.elements;
  if (fields?.quote?.type !== "textarea") return;
  const leaves = $$(".leaf", reader);
  const first = +leaves[0].dataset.start;
  const all = [...leaves.map((leaf) => leaf.textContent).join("")];
  const words = all.slice(start - first, end - first).join("");
  fields.quote.value = words.trim();
  fields.start.value = start + words.length - words.trimStart().length;
  fields.quote.dispatchEvent(new Event("input", { bubbles: true }));
}

function offer(tools, { reader, range, start, end }) {
  const query = new URLSearchParams({ ...reader.dataset, start, end });
  $$("a", tools).forEach((link) => (link.search = query));
  tools.hidden = false;
  const { left, bottom } = [...range.getClientRects()].at(-1) ?? range.getBoundingClientRect();
  tools.style.left = `${Math.max(Math.min(left, innerWidth - tools.offsetWidth - 8), 8)}px`;
  tools.style.top = `${Math.min(bottom + 10, innerHeight - tools.offsetHeight - 8)}px`;
}

document.addEventListener("selectionchange", () => {
  const [words, tools] = [selected(), $("#selecting")];
  if (words?.reader.closest(".sheet")) quote(words);
  else if (words && tools) offer(tools, words);
  else if (tools) tools.hidden = true;
});

// A press on the tools must not end the selection before it becomes a click.
$("#selecting")?.addEventListener("mousedown", (event) => event.preventDefault());
$("#selecting")?.addEventListener("click", ({ currentTarget }) => (currentTarget.hidden = true));
