// Keeps a player's own row in view in the long list of rivals, until they scroll it themselves.

let shownTop = 0;

function centreOwnRow() {
  const list = document.querySelector("#rivals .scroll");
  const row = document.querySelector("#rivals .own");
  if (!list || !(row instanceof HTMLElement) || list.scrollTop !== shownTop) return;
  list.scrollTop = row.offsetTop - list.clientHeight / 2;
  shownTop = list.scrollTop;
}

document.addEventListener("pageupdate", centreOwnRow);
centreOwnRow();
