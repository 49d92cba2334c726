// Gives the style sheets the sizes that older browsers have no units for.

const app = document.getElementById("app");
const set = (name, pixels) => app.style.setProperty(name, `${pixels}px`);
let arena = null;

/** On iOS the keyboard covers the window without shrinking it, so the page follows what is left. */
function measureWindow() {
  const { height, scale, offsetTop } = visualViewport;
  set("--window-height", Math.round(height * scale));
  set("--window-top", scale > 1 ? 0 : offsetTop);
}

function measureArena() {
  if (!arena?.isConnected) return;
  set("--arena-width", arena.clientWidth);
  set("--arena-height", arena.clientHeight);
}

const observer = new ResizeObserver(measureArena);

/** Call this after each drawing. The arena's size never depends on what is in it. */
export function followArena() {
  const drawn = document.querySelector(".arena");
  if (drawn === arena) return;
  observer.disconnect();
  arena = drawn;
  if (arena) observer.observe(arena);
  measureArena();
}

visualViewport.addEventListener("scroll", measureWindow);
visualViewport.addEventListener("resize", () => {
  measureWindow();
  if (document.activeElement.matches("input")) {
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
});
measureWindow();
