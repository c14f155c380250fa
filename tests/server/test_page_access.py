"""The page in each language, width and theme, and without a mouse or a screen."""

import pytest
from playwright.sync_api import expect
from server.scripted import CHINESE, CLAIM
from server.using import add, add_zinc, ask

from askwell.server.access import Access

# Any text whose contrast with what is behind it is under WCAG's 4.5.
FAINT_TEXT = """() => {
  const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const light = (colours) => {
    for (paint.fillStyle of colours) paint.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((part) =>
      part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) =>
    node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
  return [...document.querySelectorAll("body *")].filter((node) => {
    if (!node.checkVisibility() || ![...node.childNodes].some((c) => c.data?.trim())) return false;
    const ratio = light(behind(node)) / light([getComputedStyle(node).color]);
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map((node) => node.textContent);
}"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def ground(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


@pytest.mark.parametrize(
    ("width", "scheme", "locale"),
    [(320, "light", "en-GB"), (390, "dark", "zh-CN"), (1280, "dark", "en-US")],
)
def test_every_view_fits_and_is_legible(client, visit, samples, width, scheme, locale):
    page = visit(
        client, viewport={"width": width, "height": 800}, color_scheme=scheme, locale=locale
    )
    add_zinc(page, samples)
    add(page, {f"{'long' * 40}.txt": f"Zinc did not shorten colds {'long' * 60}."})
    ask(page, CLAIM)
    page.locator(".quote select").first.select_option("oppose")
    for control in ("#whole-graph", ".quote button", "#reader-tab", ".sentence", "#edit-graph"):
        page.locator(control).first.click()
        assert page.evaluate(OVERFLOW) == 0
        assert page.evaluate(FAINT_TEXT) == []


def test_language_and_theme_follow_the_browser_until_chosen(client, visit, samples):
    page = visit(client, locale="zh-TW", color_scheme="dark")
    add(page, [samples / "bone-broth-zh.md"])
    ask(page, CHINESE)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.get_by_role("img", name="饮食 → 疾病")).to_be_visible()
    expect(page.get_by_role("region", name="反对")).to_contain_text("不能补钙")
    dark = ground(page)
    page.get_by_role("button", name="浅色").click()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("region", name="Against")).to_contain_text("不能补钙")
    page.reload()
    expect(page.get_by_role("button", name="Ask", exact=True)).to_be_visible()
    assert ground(page) != dark
    assert set(page.evaluate("Object.values(localStorage)")) == {"en", "light"}


def test_both_languages_have_every_phrase_and_concept(page):
    english, chinese, unnamed = page.evaluate("""async () => {
      const { default: en } = await import("./page/words/en.js");
      const { default: zh } = await import("./page/words/zh.js");
      const keys = (words) => Object.entries(words).flatMap(([key, value]) =>
        typeof value === "object" && key !== "concepts" ? keys(value).map((k) => key + k) : key);
      const { graph } = await (await fetch("v1/info")).json();
      return [keys(en), keys(zh), Object.keys(graph).filter((c) => !zh.concepts[c])];
    }""")
    assert english == chinese
    assert unnamed == []


def tab_to(page, control):
    for _ in range(30):
        if control.evaluate("(node) => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {control}")


def test_the_keyboard_does_the_whole_job(page, samples):
    add(page, [samples / "zinc-trial.txt"])
    tab_to(page, page.get_by_label("Your question"))
    page.keyboard.type(f"{CLAIM}\n")
    expect(page.locator("#announcer")).to_have_text("1 quote found.")
    tab_to(page, page.get_by_role("button", name="Correct the graph"))
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="diet → definition")).to_be_visible()
    expect(page.get_by_role("button", name="Correct the graph")).to_be_focused()
    tab_to(page, page.get_by_role("tab", name="Evidence"))
    page.keyboard.press("ArrowRight")
    tab_to(page, page.locator(".sentence").first)
    for key in ("ArrowDown", "ArrowDown", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".sentence.corrected")).to_contain_text("Your label: For: The workers kept")


def test_enter_does_not_ask_while_chinese_is_being_composed(page):
    box = page.get_by_label("Your question")
    box.fill("gu tou")
    press = """(box, isComposing) => box.dispatchEvent(
      new KeyboardEvent("keydown", { key: "Enter", isComposing, cancelable: true }))"""
    assert [box.evaluate(press, composing) for composing in (True, False)] == [True, False]


def test_a_screen_reader_has_a_name_for_every_control(page, samples):
    add_zinc(page, samples)
    ask(page, CLAIM)
    session = page.context.new_cdp_session(page)
    roles = {"button", "checkbox", "combobox", "dialog", "image", "link", "tab", "textbox"}
    for control in (".quote button", "#reader-tab", ".sentence", "#edit-graph", "#paste"):
        page.keyboard.press("Escape")
        page.locator(control).first.click()
        nodes = session.send("Accessibility.getFullAXTree")["nodes"]
        names = [n["name"]["value"] for n in nodes if n.get("role", {}).get("value") in roles]
        assert len(names) > 3
        assert all(map(str.strip, names))


def test_the_page_asks_for_the_key(serving, service, visit):
    key = "a-key-for-these-tests"
    with serving(service, Access(key=key)) as client:
        page = visit(client)
        for given, hint in (("wrong", "Ask whoever runs"), (key, "That key was refused")):
            expect(page.get_by_role("dialog")).to_contain_text(hint)
            page.get_by_label("API key", exact=True).fill(given)
            page.keyboard.press("Enter")
        ask(page, CLAIM)
        expect(page.get_by_role("img", name="medicine → disease")).to_be_visible()
