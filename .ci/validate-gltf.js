// Usage: node .ci/validate-gltf.js FILE...
// Runs the Khronos validator on self-contained glTF files. Exits with 1 if any has an error.

const { readFile } = require("node:fs/promises");

/** @typedef {{code: string, message: string, severity: number, pointer?: string}} Issue */
/** @typedef {{issues: {numErrors: number, numWarnings: number, messages: Issue[]}}} Report */

// The package has no types. Under a name that the compiler does not follow, it gets these.
/** @type {{validateBytes(bytes: Uint8Array): Promise<Report>}} */
const validator = require(require.resolve("gltf-validator"));

const ERROR = 0;

/**
 * @param {string} file
 * @returns {Promise<boolean>} whether it has no error
 */
async function validate(file) {
  try {
    const { issues } = await validator.validateBytes(new Uint8Array(await readFile(file)));
    for (const issue of issues.messages.filter((each) => each.severity === ERROR)) {
      console.error(`${file}: ${issue.code} at ${issue.pointer ?? "its start"}: ${issue.message}`);
    }
    console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    return issues.numErrors === 0;
  } catch (reason) {
    console.error(`${file}: ${reason}`);
    return false;
  }
}

/** @param {string[]} files */
async function main(files) {
  if (files.length === 0) {
    console.error("usage: node .ci/validate-gltf.js FILE...");
    process.exitCode = 2;
  }
  for (const file of files) {
    if (!(await validate(file))) process.exitCode = 1;
  }
}

main(process.argv.slice(2));
