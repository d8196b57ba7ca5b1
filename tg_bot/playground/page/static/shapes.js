// What the server sends: see feed.py, snapshot.py and actions.py.

/**
 * @typedef {{ run: string, botUsername: string, maxPeople: number, maxCrowd: number }} Playground
 * @typedef {{ id: number, title: string }} Member
 * @typedef {{ command: string, description: string }} Command
 * @typedef {{ id: string, title: string, description: string }} InlineResult
 * @typedef {{ data?: string, url?: string, web_app?: string, inline_query?: string }} Effect
 * @typedef {{ text: string, style?: string } & Effect} Button
 * @typedef {{ kind: string, url?: string, unix?: number, format?: string, children: Span[] }} Styled
 * @typedef {string | Styled} Span
 */

/**
 * @typedef {object} Attachment
 * @property {"photo" | "document"} kind
 * @property {string} url
 * @property {string} name
 * @property {number} bytes
 * @property {number} width
 * @property {number} height
 */

/**
 * @typedef {object} Message
 * @property {number} id
 * @property {number} sender
 * @property {string} senderName
 * @property {boolean} fromBot
 * @property {boolean} viaBot Its sender picked it among the bot's inline results.
 * @property {boolean} silent
 * @property {number} date
 * @property {Span[]} spans
 * @property {Attachment} [file]
 * @property {Button[][]} keyboard
 */

/**
 * @typedef {object} Chat
 * @property {number} id
 * @property {string} title
 * @property {boolean} private
 * @property {string} [language]
 * @property {boolean} [selfPlaying]
 * @property {boolean} lacksBot
 * @property {boolean} opened
 * @property {string} [description]
 * @property {Record<number, Command[]>} menus
 * @property {Message[]} messages
 */

/**
 * @typedef {object} Answer
 * @property {number} [show] The chat to go to.
 * @property {string} [launch] The address of a Mini App to open over it.
 * @property {string} [follow] A link that a tap leads to.
 * @property {InlineResult[]} [results]
 * @property {boolean} [answered]
 * @property {string} [text]
 * @property {boolean} [alert]
 * @property {number} [person] Who has been added.
 */

/**
 * @typedef {object} Launch
 * @property {string} address
 * @property {string} [source] The address on the button that was tapped.
 * @property {boolean} isLink A `?startapp` link, and not a `web_app` button.
 */

export {};
