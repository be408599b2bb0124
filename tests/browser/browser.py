"""Headless browsers that keep to local files, and save their downloads in one folder."""

import json
import os
import shutil
from pathlib import Path

from selenium import webdriver

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--hide-scrollbars",
]


def program(name: str, *others: str) -> str:
    """From the environment variable of that name in capitals, or else from the PATH."""
    path = os.environ.get(name.upper()) or next(filter(None, map(shutil.which, [name, *others])), None)
    if not path:
        raise RuntimeError(f"install {name}, or set {name.upper()} to its path")
    return path


class Chromium(webdriver.Chrome):
    def __init__(self, downloads: Path, dark: bool = False) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        # Chromium refuses to start its sandbox as root.
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * as_root:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        super().__init__(service=webdriver.chrome.service.Service(program("chromedriver")), options=options)
        self.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)}
        )
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})

    def open(self, page: Path, width: int = 1280) -> None:
        self.get("about:blank")
        self.get_log("performance")
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.get(page.as_uri())

    def complaints(self) -> list[str]:
        """What the console got, and what else than the page was asked for, since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        urls = [
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        ]
        foreign = [url for url in urls if url != self.current_url and not url.startswith(("data:", "blob:"))]
        return foreign + [entry["message"] for entry in self.get_log("browser")]


class Firefox(webdriver.Firefox):
    """Its window is at least 500 pixels wide, and it shares no log."""

    def __init__(self, downloads: Path, dark: bool = False) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox", "firefox-esr")
        options.add_argument("--headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        options.set_preference("layout.css.prefers-color-scheme.content-override", 0 if dark else 1)
        options.set_preference("network.dns.disabled", True)
        service = webdriver.firefox.service.Service(program("geckodriver"), log_path=os.devnull)
        super().__init__(service=service, options=options)

    def open(self, page: Path, width: int = 1280) -> None:
        self.get("about:blank")
        self.set_window_size(width, 1000)
        self.get(page.as_uri())

    def complaints(self) -> list[str]:
        return []


Browser = {"chromium": Chromium, "firefox": Firefox}[os.environ.get("EDGEPROB_BROWSER", "chromium")]
