// Ties each claim to its words and to its lines on the image. Without this, all are lit alike.
"use strict";

const placesOf = (claim) => [...document.querySelectorAll(`[data-claims~="${CSS.escape(claim)}"]`)];

function light(claims, state) {
  for (const each of document.querySelectorAll(`.${state}`)) each.classList.remove(state);
  for (const claim of claims) {
    for (const each of [document.getElementById(claim), ...placesOf(claim)]) each?.classList.add(state);
  }
}

function follow() {
  const claim = location.hash.slice(1);
  light(claim ? [claim] : [], "chosen");
  if (claim) placesOf(claim).find((each) => each.matches("mark"))?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("mouseover", ({ target }) => {
  const near = target.closest("[data-claims], .claim");
  light(near ? (near.dataset.claims ?? near.id).split(" ") : [], "near");
});
document.addEventListener("click", ({ target }) => {
  const place = target.closest("a") ? null : target.closest("[data-claims]");
  if (place && getSelection().isCollapsed) location.hash = place.dataset.claims.split(" ")[0];
});
addEventListener("hashchange", follow);
addEventListener("load", follow);
