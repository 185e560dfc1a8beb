// Draws the lines' screenshots. Each is put together from layers of embedded images (see
// `pictures.rs`), and only when its row is about to scroll into view.
"use strict";

/**
 * Draws a screenshot into `frame`, with an outline around the line's text.
 * @param {HTMLElement} frame
 * @param {Shot} shot
 * @param {Kit["size"]} size
 */
async function drawShot(frame, { layers, box }, size) {
  const [width, height] = size;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const stored = query(HTMLTemplateElement, "#images").content.children;
  const images = layers.map(([index]) =>
    Object.assign(new Image(), { src: stored[index].getAttribute("src") }),
  );
  const outline = element("span", "");
  ["left", "top", "width", "height"].forEach((side, i) => {
    if (box) outline.style.setProperty(side, `${(100 * box[i]) / size[i % 2]}%`);
  });
  frame.replaceChildren(canvas, ...(box ? [outline] : []));
  const decoded = await Promise.allSettled(images.map((image) => image.decode()));
  layers.forEach(([, x, y, w, h], i) => {
    if (decoded[i].status === "fulfilled")
      canvas.getContext("2d")?.drawImage(images[i], x, y, w, h);
  });
}

/** @type {WeakMap<Element, () => void>} The function that draws each waiting screenshot. */
const drawings = new WeakMap();
/** Draws each screenshot once, when it comes near the visible part of the page. */
const nearView = new IntersectionObserver(
  (changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      nearView.unobserve(target);
      drawings.get(target)?.();
    }
  },
  { rootMargin: "800px" },
);

/**
 * Makes `button` show the line's screenshot and enlarge it on a click, or hides it if there is
 * none.
 * @param {HTMLElement} button
 * @param {Line} line
 * @param {Kit["size"]} size
 */
function setUpShot(button, { shot }, size) {
  button.hidden = !shot;
  if (!shot) return;
  drawings.set(button, () => drawShot(button, shot, size));
  nearView.observe(button);
  button.addEventListener("click", () => {
    drawShot($("#zoom .frame"), shot, size);
    query(HTMLDialogElement, "#zoom").showModal();
  });
}
