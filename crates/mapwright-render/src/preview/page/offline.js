// Starts the page that holds its own map.

const viewer = new Viewer();
viewer.load(JSON.parse(element("drawing").textContent ?? ""));
