// Tests the npm package and the page that `cargo xtask web` wrote: node run.js PATH_OF_MAPWRIGHT TARGET_WEB [CONFORMANCE]
// CONFORMANCE is a folder of further maps, on each of which the package has to agree with the program.

import "./package.test.js";
import "./equal.test.js";
import "./page.test.js";
