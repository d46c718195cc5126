def serious_faults(page):
    """What axe finds that would keep someone from using the page."""
    from axe_playwright_python.sync_playwright import Axe

    # Otherwise axe fetches each stylesheet for itself, which the page's policy refuses.
    found = Axe().run(page, options={"preload": 0, "resultTypes": ["violations"]}).response["violations"]
    return [(it["id"], it["nodes"][0]["html"]) for it in found if it["impact"] in ("serious", "critical")]
