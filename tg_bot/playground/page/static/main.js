// Starts the page and connects it to the server.

import { askForPerson } from "./dialogs.js";
import { part } from "./dom.js";
import { Feed } from "./server.js";
import { Workspace } from "./workspace.js";
import { translate, words } from "./words.js";

/** @type {Workspace | undefined} */
let workspace;

document.title = words.title;
translate(document);
part(document, "#add-person", HTMLElement).addEventListener("click", () => workspace && askForPerson(workspace));

const feed = new Feed({
  hello(playground) {
    workspace ??= new Workspace(playground, feed);
    if (workspace.run !== playground.run) location.reload();
  },
  crowd: (members) => workspace?.updateCrowd(members),
  chats: (chats) => workspace?.update(chats),
  lost: () => workspace?.goOffline(),
});
feed.listen();
