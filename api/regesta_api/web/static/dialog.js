// Opens a form, with its source beside it, over the page on which the reader is.
import { reveal } from "./lighting.js";
import { $, ask, on, opensElsewhere, say } from "./page.js";

const dialog = $("#dialog");

async function open(address) {
  if ($("main #sheet")) return location.assign(address);
  const { page, error } = await ask(address);
  if (error) return say(error.message);
  dialog.replaceChildren(page.getElementById("sheet"));
  delete dialog.dataset.typed;
  if (!dialog.open) dialog.showModal();
  reveal(dialog);
  ($("[autofocus]", dialog) ?? $(".fields :is(input:not([type=hidden]), textarea)", dialog)).focus();
}

on("click", "a[data-dialog]", (link, event) => {
  if (opensElsewhere(event)) return;
  event.preventDefault();
  open(link.href);
});

on("click", "[data-gather]", (button) => {
  const ticked = new FormData(button.form).getAll("claim");
  if (!ticked.length) return say("Tick some claims first.");
  const query = new URLSearchParams(ticked.map((claim) => ["claim", claim]));
  const address = `${button.dataset.gather}?${query}`;
  if ("inDialog" in button.dataset) open(address);
  else location.assign(address);
});

on("click", "dialog [data-close]", () => dialog.close());
dialog.addEventListener("input", () => (dialog.dataset.typed = ""));
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
dialog.addEventListener("cancel", (event) => {
  if ("typed" in dialog.dataset && !confirm("Leave without saving?")) event.preventDefault();
});
