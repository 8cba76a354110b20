// Loads the modules of Bokeh's MathJax plug-in, which use nothing else of BokehJS.
const tex2svg = function () {
  const loaded = {};
  let index;
  const register_plugin = (modules, _entry, ids) => {
    const require = (id) => {
      if (!loaded[id]) {
        const module = (loaded[id] = { exports: {} });
        const give = (name, value) => Object.defineProperty(module.exports, name, { value, enumerable: true });
        modules[id].call(module.exports, require, module, module.exports, () => give("__esModule", true), give);
      }
      return loaded[id].exports;
    };
    index = require(ids["models/text/mathjax/index"]);
  };
  this.Bokeh = new Proxy({}, { get: () => ({ register_plugin }) }); // of whichever version
  // PLUG-IN
  return index.tex2svg;
}.call({});
