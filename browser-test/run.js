// Tests the preview page and the editor in headless Chromium: node run.js PATH_OF_MAPWRIGHT
// CHROMIUM names the browser if it is not on PATH, and SCREENSHOTS a folder for a picture of each page.

import "./preview.test.js";
import "./findings.test.js";
import "./coilbox.test.js";
import "./forms.test.js";
import "./outside.test.js";
import "./ironlark.test.js";
