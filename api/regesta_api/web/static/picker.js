// Suggests entities as a name is typed. `data-picker` names the field that takes the choice.
import { $, $$, ask, element, on, settled } from "./page.js";

const list = element("ul", { className: "suggestions", id: "suggestions", role: "listbox" });
list.ariaLabel = "Known names";
let [field, offered, active] = [null, [], -1];

function close() {
  list.remove();
  field?.setAttribute("aria-expanded", "false");
  field?.removeAttribute("aria-activedescendant");
}

const suggest = settled(async (input) => {
  const q = input.value;
  const found = await ask(`/suggestions?${new URLSearchParams({ q })}`);
  if (input !== document.activeElement || q !== input.value) return;
  close();
  if (!found.length) return;
  [field, offered, active] = [input, found, -1];
  const option = ({ name, detail }, n) =>
    element("li", { role: "option", id: `suggestion-${n}` }, name, element("small", {}, detail));
  list.replaceChildren(...found.map(option));
  input.closest(".field").append(list);
  input.setAttribute("aria-expanded", "true");
}, 150);

function choose({ id, name }) {
  const target = field.form.elements[field.dataset.picker];
  field.value = name;
  if (target instanceof HTMLSelectElement) {
    $$("option[value^=entity]", target).forEach((old) => old.remove());
    target.add(new Option(`= ${name}`, `entity:${id}`, true, true), 0);
    field.form.elements[target.dataset.name].value = name;
  } else {
    target.value = id;
  }
  target.dispatchEvent(new Event("input", { bubbles: true }));
  close();
}

on("focusin", "[data-picker]", (input) => {
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
});
on("focusout", "[data-picker]", close);

on("input", "[data-picker]", (input) => {
  // Other words may be someone else: whom they stand for has to be said again.
  const target = input.form.elements[input.dataset.picker];
  if (!target.value.startsWith("type:")) target.value = "";
  suggest(input);
});

on("keydown", "[data-picker]", (_, event) => {
  if (!list.isConnected) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    active = (Math.max(active, -(step > 0)) + step + offered.length) % offered.length;
    $$("li", list).forEach((each, n) => (each.ariaSelected = n === active));
    field.setAttribute("aria-activedescendant", $("[aria-selected=true]", list).id);
  } else if (event.key === "Enter" && active >= 0) {
    choose(offered[active]);
  } else if (event.key === "Escape") {
    close();
  } else {
    return;
  }
  event.preventDefault();
});

on("mousedown", ".suggestions li", (option, event) => {
  event.preventDefault();
  choose(offered[$$("li", list).indexOf(option)]);
});
