// What Telegram wrote into the address when it opened the page.

const LINK = /^(?<game>[\w-]{16})(?<replay>r)?$/;
const PRESS = /^(anyone|daily|ladder|join_[\w-]{13,21})$/;

/**
 * @typedef {object} Launch
 * @property {string} initData Signed, so it goes to the server exactly as it came.
 * @property {string | null} game
 * @property {boolean} wantsReplay
 * @property {string | null} press To send at once: a panel's name, or an invitation.
 * @property {string} language A guess, until the server names the reader's own.
 * @property {string} platform
 * @property {{bg_color?: string}} theme
 */

/**
 * @param {Location} address
 * @returns {Launch}
 */
export function readLaunch(address) {
  const query = new URLSearchParams(address.search);
  const fragment = new URLSearchParams(address.hash.slice(1));
  const initData = fragment.get("tgWebAppData") ?? "";
  const signed = new URLSearchParams(initData);
  const asked = [
    query.get("game"),
    query.get("open"),
    signed.get("start_param"),
    query.get("tgWebAppStartParam"),
    fragment.get("tgWebAppStartParam"),
  ];
  const link = asked.map((text) => text?.match(LINK)?.groups).find(Boolean);
  return {
    initData,
    game: link?.game ?? null,
    wantsReplay: Boolean(link?.replay),
    press: asked.find((text) => PRESS.test(text ?? "")) ?? null,
    language: String(readObject(signed.get("user")).language_code ?? navigator.language),
    platform: fragment.get("tgWebAppPlatform") ?? "",
    theme: readObject(fragment.get("tgWebAppThemeParams")),
  };
}

/**
 * Empty if the text is not JSON.
 * @param {string | null} text
 * @returns {Record<string, any>}
 */
export function readObject(text) {
  try {
    return Object(JSON.parse(text ?? ""));
  } catch {
    return {};
  }
}
