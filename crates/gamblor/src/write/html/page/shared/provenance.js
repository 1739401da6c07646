// The section "How this plan was made".

import { element, make } from "./dom.js";
import { figures } from "./figures.js";

for (const [list, tag] of Object.entries({ files: "code", options: "code", notes: "div" })) {
  // The spaces are for whoever copies the options into a command.
  const items = figures.provenance[list].flatMap((text) => [" ", make(tag, "", text)]).slice(1);
  element(list).append(...(items.length > 0 ? items : ["none"]));
}
