// The user's other games: the latest above the board, and all of them in a dialog.

/** @import { Link } from "#library" */
/** @import { Shelved } from "../state/games.js" */
import { describe } from "#library";

import { games } from "../kept.js";
import { button, byId, counted, find, make, styled } from "../parts/dom.js";
import { fragmentOf } from "../state/link.js";

const LATEST = 3;

const dialog = find("#games-dialog", HTMLDialogElement);

/** @param {Shelved} game */
const titleOf = ({ link }) => describe(fragmentOf(link)).title;

/**
 * @param {Link} link The puzzle on show.
 * @param {(link: Link) => void} goTo
 */
export function showGames(link, goTo) {
  const others = games.others(link);
  /** @param {Shelved} game */
  const opener = (game) => {
    const choice = button(titleOf(game), () => {
      dialog.close();
      goTo(game.link);
    });
    choice.append(" ", styled("span", "quiet", `${game.isWon ? "won in " : ""}${counted(game.moves, "move")}`));
    return choice;
  };
  /** @param {Shelved} game */
  const deleter = (game) => {
    const choice = button("Delete", () => {
      if (!game.isWon && !confirm(`Delete your unfinished game of ${titleOf(game)}? That cannot be undone.`)) return;
      games.delete(game.link);
      showGames(link, goTo);
      find("button", HTMLElement, dialog).focus();
    });
    return Object.assign(choice, { ariaLabel: `Delete ${titleOf(game)}` });
  };
  const showAll = () =>
    byId("game-list").replaceChildren(...others.map((game) => make("li", opener(game), deleter(game))));
  byId("games").hidden = !others.length;
  byId("latest-games").replaceChildren(...others.slice(0, LATEST).map(opener));
  byId("all-games").textContent = others.length > LATEST ? `All ${others.length}…` : "List…";
  byId("all-games").onclick = () => {
    showAll();
    dialog.showModal();
  };
  if (!others.length) dialog.close();
  if (dialog.open) showAll();
}
