// Starts the page and connects it to the server.

import { askForPerson } from "./dialogs.js";
import { part } from "./dom.js";
import { Feed } from "./server.js";
import { Stage } from "./stage.js";
import { translate, words } from "./words.js";

/** @type {Stage | undefined} */
let stage;

document.title = words.title;
translate(document);
part(document, "#add-person", HTMLElement).addEventListener("click", () => stage && askForPerson(stage));

const feed = new Feed({
  hello(playground) {
    stage ??= new Stage(playground, feed);
    if (stage.run !== playground.run) location.reload();
  },
  crowd: (members) => stage?.updateCrowd(members),
  chats: (chats) => stage?.update(chats),
  lost: () => stage?.goOffline(),
});
feed.listen();
