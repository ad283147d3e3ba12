// Starts the editor.

import { Bar } from "./bar.js";
import { Client } from "./client.js";
import { coilbox } from "./coilbox/index.js";
import { Editor } from "./editor.js";
import { ironlark } from "./ironlark/index.js";
import { Toolbar } from "./toolbar.js";

/** A format that is not here is only shown. @type {Record<string, ((editor: Editor) => import("./editor.js").Format) | undefined>} */
const FORMATS = { coilbox, ironlark };

const viewer = new Viewer();
const client = new Client({
  onlost: (isLost) => (element("lost").hidden = !isLost),
  viewOptions: () => ({ cut: viewer.address.numbers("cut")?.[0] ?? null, known: viewer.parts.keys() }),
  onstate(state, verdict) {
    viewer.findings.onfix = state.takesFixes ? fix : undefined;
    viewer.foretell(verdict);
    bar.showState(state);
    toolbar.showState(state);
  },
  async onview(about, data) {
    const start = FORMATS[about.values?.format];
    document.body.classList.toggle("only-shown", Boolean(about.values) && !start);
    if (start && !editor.format) toolbar.offer((editor.format = start(editor)));
    await editor.show(about, data);
    bar.showView(about);
  },
});
const editor = new Editor(viewer, client);
const [bar, toolbar] = [new Bar(editor), new Toolbar(editor)];

/** @param {number} finding @param {number} fix */
function fix(finding, fix) {
  editor.act({ ask: "fix", revision: client.state?.revision, finding, fix }, { reorders: true });
}

client.follow();
