// The page's worker. It unpacks the engine, and is all that the engine sees of the browser.

/** @type {Engine | undefined} */
let engine;
/** @type {ToWorker[]} Those that came before the engine was ready. */
const waiting = [];
/** @type {{ chart: OffscreenCanvasRenderingContext2D, dish?: OffscreenCanvasRenderingContext2D }} */
let contexts;
let dishImage = new ImageData(1, 1);
// A message to itself wakes the engine after those that are waiting, and sooner than a timer would.
const alarm = new MessageChannel();

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/**
 * This is done once for each canvas, because Firefox may refuse a second time.
 * @param {OffscreenCanvas} canvas
 */
function contextOf(canvas) {
  return /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @returns {OffscreenCanvasRenderingContext2D}
 */
function resized(context, width, height) {
  const { canvas } = context;
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  return context;
}

/** Package wasm uses this by its name. */
const bridge = {
  model: "",
  look: /** @type {Look} */ ({}),

  /** @param {Engine} started */
  connect(started) {
    engine = started;
    alarm.port1.onmessage = () => started.resume();
    waiting.splice(0).forEach(receive);
  },
  resumeSoon() {
    alarm.port2.postMessage(null);
  },
  /** @returns {OffscreenCanvasRenderingContext2D} */
  clearChart() {
    const { chartWidth, chartHeight, scale } = bridge.look;
    const context = resized(contexts.chart, Math.ceil(chartWidth * scale), Math.ceil(chartHeight * scale));
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, chartWidth + 1, chartHeight + 1);
    context.textBaseline = "middle";
    context.lineJoin = "round";
    return context;
  },
  /**
   * @param {number} width
   * @param {number} height
   * @returns {Uint8ClampedArray} The pixels that drawDish will show.
   */
  dishPixels(width, height) {
    if (dishImage.width !== width || dishImage.height !== height) {
      dishImage = new ImageData(width, height);
    }
    return dishImage.data;
  },
  drawDish() {
    if (contexts.dish) {
      resized(contexts.dish, dishImage.width, dishImage.height).putImageData(dishImage, 0, 0);
    }
  },
  /** @param {string} json */
  show(json) {
    tell({ kind: "state", state: JSON.parse(json), dishRatio: dishImage.width / dishImage.height });
  },
  /**
   * @param {string} name
   * @param {string} text
   */
  save(name, text) {
    tell({ kind: "file", name, text });
  },
  /** @param {string} text */
  fail(text) {
    tell({ kind: "failure", text });
  },
};
Object.assign(globalThis, { bridge });

/**
 * @param {string} text Base64 of a gzipped file.
 * @returns {Response}
 */
function unpack(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * @param {Extract<ToWorker, { kind: "start" }>} message
 * @returns {Promise<void>} It settles only if the engine fails.
 */
async function start(message) {
  contexts = { chart: contextOf(message.chart), dish: message.dish && contextOf(message.dish) };
  bridge.look = message.look;
  bridge.model = await unpack(message.model).text();
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(unpack(message.engine), go.importObject);
  await go.run(instance);
  throw new Error("it may have run out of memory");
}

/** @param {ToWorker} message */
function receive(message) {
  if (message.kind === "start") {
    start(message).catch((error) => bridge.fail(error.message));
  } else if (!engine) {
    waiting.push(message);
  } else if (message.kind === "look") {
    bridge.look = message.look;
    engine.request(JSON.stringify({ do: "redraw" }));
  } else if (message.kind === "read") {
    tell({ kind: "reading", id: message.id, reading: engine.readNumber(message.text, message.question) });
  } else {
    engine.request(JSON.stringify(message.request));
  }
}

onmessage = (event) => receive(event.data);
