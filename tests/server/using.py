"""What a person does on the page."""

import json

from playwright.sync_api import expect

ZINC = ("cold-care.md", "zinc-review.md", "zinc-trial.txt")


def ask(page, question):
    page.locator("#question").fill(question)
    page.keyboard.press("Enter")
    expect(page.locator("#view-bar")).to_be_visible()
    expect(page.locator("main .loading")).to_have_count(0)


def add(page, files):
    """Paths, or a mapping from names to texts."""
    if isinstance(files, dict):
        files = [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in files.items()
        ]
    with page.expect_response("**/v1/documents?*"):
        page.locator("#files").set_input_files(files)
    expect(page.locator("main .loading")).to_have_count(0)


def add_rows(page, *rows):
    add(page, {"rows.jsonl": "\n".join(map(json.dumps, rows))})


def add_zinc(page, samples):
    add(page, [samples / name for name in ZINC])


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path()
