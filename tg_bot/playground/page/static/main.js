// Starts the page and connects it to the server.

import { askForPerson } from "./dialogs.js";
import { part } from "./dom.js";
import { listen } from "./server.js";
import { Workspace } from "./workspace.js";
import { translate, words } from "./words.js";

/** @type {Workspace | undefined} */
let workspace;

document.title = words.title;
translate(document);
part(document, "#add-person", HTMLElement).addEventListener("click", () => workspace && askForPerson(workspace));

/** @type {import("./server.js").Handlers} */
const handlers = {
  hello(playground) {
    workspace ??= new Workspace(playground, (member) => listen(handlers, member));
    if (workspace.run !== playground.run) location.reload();
  },
  crowd: (members) => workspace?.updateCrowd(members),
  chats: (chats) => workspace?.update(chats),
  lost: () => workspace?.goOffline(),
};
listen(handlers);
