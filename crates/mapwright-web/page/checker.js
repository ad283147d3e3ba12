// Runs mapwright in a worker, so that the page stays alive and a long job can be given up.

class Checker {
  script = URL.createObjectURL(new Blob([element("worker").textContent], { type: "text/javascript" }));
  module = Checker.compile();

  static async compile() {
    const gzipped = await (await fetch(`data:application/gzip;base64,${element("module").textContent}`)).blob();
    return WebAssembly.compile(await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  }

  /** @param {string} name @param {Dropped} files @param {object} options @param {AbortSignal} signal @returns {Promise<any>} */
  async call(name, files, options, signal) {
    const module = await this.module;
    signal.throwIfAborted();
    const worker = new Worker(this.script);
    const answer = new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.onmessage = ({ data }) => (data.failure ? reject(data.failure) : resolve(data.value));
    });
    worker.postMessage({ module, name, files, options });
    return answer.finally(() => worker.terminate());
  }
}
