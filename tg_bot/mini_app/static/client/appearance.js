// Fits the page to the client: its theme, its height and the edges that it covers.

import { afterLateScript, hear, tell } from "./bridge.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {{bg_color?: string}} theme */
export function fitToClient(theme) {
  const paint = () => setTheme((isDark(theme.bg_color) ?? prefersDark.matches) ? "dark" : "light");
  paint();
  prefersDark.addEventListener("change", paint);
  afterLateScript(paint); // it sets the header's colour back
  hear("theme_changed", ({ theme_params }) => {
    theme = theme_params ?? theme;
    paint();
  });

  hear("viewport_changed", ({ height, is_state_stable }) => {
    if (is_state_stable && height > 0) root.style.setProperty("--viewport", `${height}px`);
  });
  // The client's last word is stale once the window itself has changed.
  window.addEventListener("resize", () => {
    root.style.removeProperty("--viewport");
    tell("web_app_request_viewport");
  });
  hear("safe_area_changed", (insets) => setInsets("device", insets));
  hear("content_safe_area_changed", (insets) => setInsets("client", insets));

  tell("web_app_expand");
  tell("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  for (const fact of ["theme", "viewport", "safe_area", "content_safe_area"]) {
    tell(`web_app_request_${fact}`);
  }
}

/** @param {"light" | "dark"} scheme */
function setTheme(scheme) {
  root.dataset.theme = scheme;
  const style = getComputedStyle(root);
  tell("web_app_set_header_color", { color: style.getPropertyValue("--zenith").trim() });
  tell("web_app_set_background_color", { color: style.getPropertyValue("--floor").trim() });
}

/** @param {string | undefined} colour */
function isDark(colour) {
  const channels = /^#(..)(..)(..)$/.exec(colour ?? "");
  if (!channels) return null;
  const [red, green, blue] = channels.slice(1).map((hex) => parseInt(hex, 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

/**
 * @param {string} whose
 * @param {Record<string, number>} insets
 */
function setInsets(whose, insets) {
  for (const side of ["top", "right", "bottom", "left"]) {
    root.style.setProperty(`--${whose}-${side}`, `${Number(insets[side]) || 0}px`);
  }
}
