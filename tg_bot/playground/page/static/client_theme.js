// The colours that Telegram's web client gives a Mini App. They follow the browser's, as ours do.

const LIGHT = {
  bg_color: "#ffffff",
  secondary_bg_color: "#f4f4f5",
  header_bg_color: "#ffffff",
  section_bg_color: "#ffffff",
  text_color: "#000000",
  hint_color: "#707579",
  link_color: "#3390ec",
  button_color: "#3390ec",
  button_text_color: "#ffffff",
};

/** @type {typeof LIGHT} */
const DARK = {
  bg_color: "#212121",
  secondary_bg_color: "#0f0f0f",
  header_bg_color: "#212121",
  section_bg_color: "#212121",
  text_color: "#ffffff",
  hint_color: "#aaaaaa",
  link_color: "#8774e1",
  button_color: "#8774e1",
  button_text_color: "#ffffff",
};

export const darkness = matchMedia("(prefers-color-scheme: dark)");

export function clientTheme() {
  return darkness.matches ? DARK : LIGHT;
}
