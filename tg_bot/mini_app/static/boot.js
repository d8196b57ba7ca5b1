// Starts main.js once the page can be played, and until then, or if it cannot be, says so.
// It is ES5 and comes inside index.html, since it must run where nothing else does.

(function () {
  var SLOW_MS = 1000;
  var RETRY_MS = 1000;
  var STALLED_MS = 10000;

  var host = /** @type {any} */ (window);
  var root = document.documentElement;
  var script = /** @type {HTMLElement} */ (document.currentScript);
  var folder = location.origin + script.dataset.folder;
  /** @type {Record<string, Record<string, string>>} By language. */
  var notices = JSON.parse(script.dataset.notices || "");
  var canRun = Boolean(host.CSS && CSS.supports("container-type", "size"));
  var isParsed = false;
  var isRecovering = false;
  var loadedStyles = 0;
  var stallTimer = 0;

  root.lang = readersLanguage();
  document.addEventListener("DOMContentLoaded", function () {
    isParsed = true;
    if (!canRun) return giveUp();
    setTimeout(function () {
      if (!app().firstChild) showNotice("connecting");
    }, SLOW_MS);
    startIfStyled();
  });
  if (!canRun) return;

  expectFiles();
  document.addEventListener("load", onFile, true);
  document.addEventListener("error", onFile, true);
  window.addEventListener("error", function (event) {
    if (isOurs(event.filename) || isOurs(event.error && event.error.stack)) giveUp();
  });
  window.addEventListener("unhandledrejection", function (event) {
    if (isOurs(event.reason && event.reason.stack)) giveUp();
  });

  // The client says only once that it has minimised the page, and may say it before main.js runs.
  host.Telegram = host.Telegram || { WebView: { receiveEvent: noteVisibility } };
  window.addEventListener("message", function (message) {
    if (message.source !== window.parent || !/"visibility_changed"/.test(message.data)) return;
    var event = JSON.parse(message.data);
    noteVisibility(event.eventType, event.eventData);
  });

  /**
   * @param {string} type
   * @param {{is_visible: boolean}} data
   */
  function noteVisibility(type, data) {
    if (type === "visibility_changed") root.toggleAttribute("data-minimised", !data.is_visible);
  }

  /** @param {Event} event */
  function onFile(event) {
    var file = /** @type {HTMLLinkElement & HTMLScriptElement} */ (event.target);
    if (!isOurs(file.href || file.src)) return;
    if (event.type === "error") return recover();
    if (file.type === "module") return clearTimeout(stallTimer);
    if (!isRunning()) expectFiles();
    if (file.rel !== "stylesheet") return;
    loadedStyles++;
    startIfStyled();
  }

  function expectFiles() {
    clearTimeout(stallTimer);
    stallTimer = setTimeout(recover, STALLED_MS);
  }

  function startIfStyled() {
    var styles = document.querySelectorAll("link[rel=stylesheet]");
    if (!isParsed || loadedStyles !== styles.length) return;
    var main = document.createElement("script");
    main.type = "module";
    main.src = folder + "/main.js";
    document.head.appendChild(main);
  }

  function recover() {
    if (!isRecovering) reloadOnceAllComes();
    isRecovering = true;
  }

  /** A browser never retries a module, and a reload with no network would end on its error page. */
  function reloadOnceAllComes() {
    if (isRunning()) return;
    download(location.href)
      .then(function () {
        var files = Array.from(document.querySelectorAll("link"), function (link) {
          return link.href;
        });
        return Promise.all(files.filter(isOurs).map(download));
      })
      .then(function () {
        if (root.hasAttribute("data-minimised")) later(); // the next page would not know it
        else if (!isRunning()) location.reload();
      }, later);
  }

  function later() {
    setTimeout(reloadOnceAllComes, RETRY_MS);
  }

  /** @param {string} url */
  function download(url) {
    return fetch(url, { signal: AbortSignal.timeout(STALLED_MS) }).then(function (response) {
      if (!response.ok) throw new Error(response.statusText);
      return response.blob();
    });
  }

  /** main.js then hangs up, and that sends the chat all that it was spared. */
  function giveUp() {
    clearTimeout(stallTimer);
    if (canRun) window.dispatchEvent(new Event("giveup"));
    showNotice("cannotShow");
  }

  /** @param {string} key */
  function showNotice(key) {
    var words = notices[root.lang.replace("-", "_")];
    var notice = document.createElement("main");
    var message = notice.appendChild(document.createElement("p"));
    var button = notice.appendChild(document.createElement("button"));
    // Its style is here, since the style sheets may be what is missing.
    notice.style.cssText =
      "position: fixed; top: 0; right: 0; bottom: 0; left: 0; padding: 30vh 24px 0;" +
      "background: #35217a; color: #fff; font: bold 19px/1.3 sans-serif; text-align: center";
    button.style.cssText =
      "margin-top: 24px; padding: 12px 20px; border: 0; border-radius: 14px;" +
      "background: #ffd23f; color: #1d1630; font: inherit";
    message.setAttribute("role", "status");
    message.textContent = words[key];
    button.textContent = words.backToChat;
    button.onclick = function () {
      // A link that was meant for the app does the same in the chat.
      var link = /start_param=(daily|ladder|join_[\w-]+)/.exec(unescape(location.hash));
      var path = "/" + script.dataset.bot + (link ? "?start=" + link[1] : "");
      if (script.dataset.bot) tell("web_app_open_tg_link", { path_full: path });
      tell("web_app_close");
    };
    app().textContent = "";
    app().appendChild(notice);
    tell("web_app_ready"); // or the client's placeholder may cover it
  }

  /**
   * @param {string} eventType
   * @param {object} [eventData]
   */
  function tell(eventType, eventData) {
    var event = { eventType: eventType, eventData: eventData || {} };
    var native = host.TelegramWebviewProxy;
    if (native) native.postEvent(eventType, JSON.stringify(event.eventData));
    else window.parent.postMessage(JSON.stringify(event), "*");
  }

  function readersLanguage() {
    // The user is JSON, inside initData, inside the fragment.
    var signed = /"language_code":"([\w-]+)/.exec(unescape(unescape(location.hash)));
    var tag = (signed ? signed[1] : navigator.language).toLowerCase().replace("-", "_");
    var fitting = Object.keys(notices).filter(function (code) {
      return code.toLowerCase() === tag || code === tag.split("_")[0];
    });
    return (fitting.sort().pop() || "en").replace("_", "-");
  }

  /** @param {unknown} text An address or a stack. Others' scripts may fail and do no harm. */
  function isOurs(text) {
    return String(text).indexOf(folder) >= 0;
  }

  function isRunning() {
    return root.hasAttribute("data-running");
  }

  function app() {
    return /** @type {HTMLElement} */ (document.getElementById("app"));
  }
})();
