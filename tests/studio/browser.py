"""Runs `thud studio` on a folder of its own, and uses its page in real Chromium."""
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tool"))
from harness import NO_DEVICE, THUD, ToolTest  # noqa: E402

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
HAS_SELENIUM = importlib.util.find_spec("selenium") is not None
PATIENCE = 60  # seconds. Only a failing test waits so long.

# Keeps all that the page sends to the loudspeakers, and every error of its scripts.
LISTEN = """
window.heard = [];
window.errors = [];
// The page draws each take's seed from this, and levels can be compared only between equal takes.
Math.random = () => 0.5;
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...times) {
  const samples = this.buffer.getChannelData(0);
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  heard.push({ peak, seconds: this.buffer.duration, at: performance.now() });
  return start.apply(this, times);
};
"""


class ServerTest(ToolTest):
    def serve(self, *words, flags=("--no-browser",), **environment):
        """Starts the studio, and returns its address."""
        self.server = subprocess.Popen([THUD, "studio", *flags, *words], cwd=self.folder, env=NO_DEVICE | environment,
                                       stdout=subprocess.PIPE, text=True)
        self.addCleanup(self.stop, self.server)
        self.server.stdout.readline()
        self.url = self.server.stdout.readline().strip()
        return self.url

    def stop(self, server):
        server.terminate()
        server.communicate()
        self.assertEqual(server.returncode, 0)

    def write(self, name, text):
        """In one step, since the studio may look at the file at any moment."""
        super().write(".next", text)
        self.path(".next").replace(self.path(name))

    def bank(self):
        return tomllib.loads(self.read("bank.toml").lstrip("\ufeff"))


def open_chromium():
    from selenium import webdriver
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--mute-audio",
                 "--disable-background-networking", "--disable-component-update", "--window-size=1280,940"]:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    browser = webdriver.Chrome(service=webdriver.chrome.service.Service(DRIVER), options=options)
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": LISTEN})
    browser.set_script_timeout(PATIENCE)
    return browser


def lasting(locate):
    """Returns the element that `locate` finds, and finds it again if the page redraws it while it is in use."""
    from selenium.common.exceptions import StaleElementReferenceException
    from selenium.webdriver.remote.webelement import WebElement

    class Lasting(WebElement):
        def _execute(self, command, params=None):
            deadline = time.monotonic() + PATIENCE
            while True:
                try:
                    return super()._execute(command, params)
                except StaleElementReferenceException:
                    if time.monotonic() > deadline:
                        raise
                    self._id = locate().id

    found = locate()
    return Lasting(found.parent, found.id)


@unittest.skipUnless(CHROMIUM and DRIVER and HAS_SELENIUM, "needs Chromium, its driver and Selenium")
class PageTest(ServerTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = open_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.script("localStorage.clear(); return errors"), [])

    def open(self, *words):
        self.browser.get(self.serve(*words))
        self.until(lambda: self.script("return !document.body.ariaBusy"))

    def script(self, text, *values):
        return self.browser.execute_script(text, *values)

    def until(self, condition):
        from selenium.common.exceptions import WebDriverException
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                if result := condition():
                    return result
            except WebDriverException:
                # The page may have drawn an element again between finding it and using it.
                if time.monotonic() > deadline:
                    raise
            if time.monotonic() > deadline:
                self.fail(self.script("return [errors, toast.innerText, document.body.innerText]"))
            time.sleep(0.02)

    def find(self, selector, text=""):
        """Waits for a visible element that matches, and whose text starts so."""
        return lasting(lambda: self.until(lambda: self.script(
            """return [...document.querySelectorAll(arguments[0])].find((element) =>
                 element.checkVisibility() && !element.disabled && element.textContent.startsWith(arguments[1]))""",
            selector, text)))

    def labelled(self, label):
        return self.find(f"[aria-label={json.dumps(label, ensure_ascii=False)}]")

    def click(self, selector, text=""):
        self.until(lambda: self.find(selector, text).click() or True)

    def press(self, label):
        self.click("button, nav a", label)

    def pick(self, surface, kind):
        self.click(f"td[aria-label^={json.dumps(f'{surface} {kind}.')}]")

    def enter(self, element, text):
        from selenium.webdriver import Keys
        element.send_keys(Keys.CONTROL, "a", Keys.NULL, str(text), Keys.TAB)

    def wait_for_text(self, text, selector="body"):
        self.until(lambda: text in self.script("return document.querySelector(arguments[0]).innerText", selector))

    def hear(self, action):
        """Returns the first sound that the page plays after the action."""
        before = self.script("return heard.length")
        action()
        return self.until(lambda: self.script("return heard[arguments[0]]", before))

    def save(self):
        self.press("Save")
        self.until(lambda: self.find("#state").text == "saved")
