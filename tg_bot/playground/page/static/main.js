// Starts the page and connects it to the server.

import { askForPerson } from "./dialogs.js";
import { listen } from "./server.js";
import { Stage } from "./stage.js";
import { translate, words } from "./words.js";

let stage;

document.title = words.title;
translate(document);
document.getElementById("add-person").addEventListener("click", () => stage && askForPerson(stage));

listen({
  hello(playground) {
    stage ??= new Stage(playground);
    if (stage.run !== playground.run) location.reload();
  },
  chats: (chats) => stage.update(chats),
  lost: () => stage?.goOffline(),
});
