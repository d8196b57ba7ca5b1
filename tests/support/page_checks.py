"""Scripts that list what is wrong with a page as it is drawn, and the themes to try."""

THEMES = {"light": "#ffffff", "dark": "#17212b"}
SERIOUS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target} ${node.failureSummary}`));
}"""
OUT_OF_SIGHT = """() => [...document.querySelectorAll(".seat, [data-card], .dock button")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const { left, right, bottom } = part.getBoundingClientRect();
    const floor = part.closest(".board")?.getBoundingClientRect().bottom ?? innerHeight;
    return left < 0 || right > innerWidth || bottom > floor;
  })
  .map((part) => part.textContent)"""
CUT_OFF = """() => [...document.querySelectorAll(
    ":is(.sheet, .home, .toasts) :is(h2, li, p, button), .news li, .advice, .status, .name")]
  .filter((part) => part.checkVisibility() && !part.closest("[inert]"))
  .filter((part) => {
    const { left, right } = part.getBoundingClientRect();
    return left < 0 || right > innerWidth || part.scrollWidth > part.clientWidth + 1;
  })
  .map((part) => part.textContent)"""
