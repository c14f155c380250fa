import csv
import json

from playwright.sync_api import expect
from server.scripted import CHAIN, CLAIM, EMERGENCY, NOT_HEALTH, OWN_CASE, SLOW
from server.using import add, add_rows, add_zinc, ask, download

from askwell import Pair
from askwell.evidence.labelled import read_labelled_pairs
from askwell.intent.labelled import read_labelled_questions

AGAINST = "Zinc lozenges did not shorten colds compared with placebo."


def column(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_words_are_marked_by_concept_and_the_graph_has_arrows(page):
    ask(page, CHAIN)
    expect(page.locator(".asked-words mark")).to_have_text(["fever symptom"])  # After an emoji.
    graph = page.get_by_role("img", name="symptom → medicine; medicine → instruction")
    expect(graph.locator(".node")).to_have_text(["symptom", "medicine", "instruction"])
    expect(graph.locator(".arrow.asked[marker-end]")).to_have_count(2)
    page.get_by_label("Show the whole graph").check()
    expect(graph.locator(".node")).to_have_count(20)
    expect(graph.locator(".node.tinted")).to_have_count(3)
    expect(graph.locator(".arrow")).to_have_count(58)


def test_no_layout_overlaps_its_nodes_even_with_loops(page):
    faults = page.evaluate("""async () => {
      const { chain, ring, NODE_HEIGHT } = await import("./page/layout.js");
      const { graph } = await (await fetch("v1/info")).json();
      const all = Object.entries(graph).flatMap(([from, ends]) => ends.map((to) => [from, to]));
      const faults = [];
      for (let step = 1; step < 30; step++) for (const layout of [chain, ring]) {
        const edges = [...all.filter((_, place) => place % step === 0), ["diet", "diet"]];
        const names = [...new Set(edges.flat())];
        const given = names.map((name) => ({ name, width: 9 * name.length + 26 }));
        const { nodes, arrows } = layout(given, edges, step % 2 ? 320 : 560);
        const meet = (a, b) => a !== b && Math.abs(a.y - b.y) < NODE_HEIGHT
          && Math.abs(a.x - b.x) < (a.width + b.width) / 2;
        if (nodes.length !== given.length || nodes.some((a) => nodes.some((b) => meet(a, b)))
          || arrows.some(({ path }) => /NaN|Infinity/.test(path))) faults.push([layout.name, step]);
      }
      return faults;
    }""")
    assert faults == []


def test_evidence_stands_side_by_side_under_its_tally(page, samples):
    add_zinc(page, samples)
    add_rows(page, {"title": "Another", "text": "Zinc did not shorten colds in children either."})
    ask(page, CLAIM)
    legend = ["For 1", "Against 2", "Both sides 0", "Neutral 1"]
    expect(page.locator(".tally li")).to_have_text(legend)
    widths = [part.bounding_box()["width"] for part in page.locator(".bar > span").all()]
    assert [round(width / widths[0]) for width in widths] == [1, 2, 1]
    boxes = [column(page, name).bounding_box() for name in ("For", "Against", "Neutral")]
    assert boxes[0]["x"] < boxes[1]["x"] < boxes[2]["x"]
    assert len({box["y"] for box in boxes}) == 1
    expect(column(page, "Neutral")).to_contain_text("a little sooner")  # Under the confidence.
    expect(page.locator("footer")).to_contain_text("not medical advice")


def test_a_quote_opens_in_its_context_and_links_to_its_source(page):
    text = f"They kept a diary. {AGAINST} It tasted bad."
    add_rows(page, {"title": "A trial", "text": text, "url": "https://example.org/trial"})
    ask(page, CLAIM)
    expect(page.get_by_role("link", name="A trial")).to_have_attribute(
        "href", "https://example.org/trial"
    )
    expect(page.get_by_text("They kept a diary")).to_be_hidden()
    page.get_by_role("button", name="In context").click()
    expect(page.locator(".context p")).to_have_text(text)
    page.get_by_role("button", name="Open in the document").click()
    expect(page.get_by_role("button", name=f"Against: {AGAINST}")).to_be_focused()


def test_the_library_is_searched_and_long_columns_unfold(client, service, visit, tmp_path):
    rows = [
        {"text": f"Zinc did not shorten colds in trial {n}.", "retracted": not n} for n in range(8)
    ]
    (tmp_path / "trials.jsonl").write_text("\n".join(map(json.dumps, rows)))
    service.library.add(tmp_path / "trials.jsonl")
    page = visit(client)
    expect(page.get_by_label("Library (8 documents)")).to_be_checked()
    ask(page, CLAIM)
    expect(column(page, "Against").locator(".quote")).to_have_count(5)
    page.get_by_role("button", name="Show 2 more").click()
    expect(column(page, "Against").locator(".quote")).to_have_count(7)
    expect(column(page, "Neutral")).to_contain_text("Retracted")


def test_one_persons_case_gets_no_sides_unless_asked(page, samples):
    add_zinc(page, samples)
    ask(page, OWN_CASE)
    expect(column(page, "Relevant").locator(".quote")).to_have_count(4)
    expect(page.locator(".notices")).to_contain_text("ask a doctor or pharmacist")
    expect(page.locator(".tally")).to_have_count(0)
    page.get_by_role("tab", name="Read a document").click()
    expect(page.locator(".sentence:not(.irrelevant)")).to_have_class(["sentence relevant"])
    page.get_by_label("Treat as a yes/no claim").check()
    expect(page.locator(".sentence:not(.irrelevant)")).to_have_class(["sentence neutral"])


def test_a_pasted_article_is_read_sentence_by_sentence(page):
    ask(page, CLAIM)
    page.locator("#paste").click()
    text = f"It was 😷 winter in the town. {AGAINST} Others got well two days sooner."
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_role("button", name="Add article").click()
    kinds = ["sentence irrelevant", "sentence oppose", "sentence support"]
    expect(page.locator("article .sentence")).to_have_class(kinds)
    expect(page.locator(".sentence.oppose")).to_have_text(f"Against: {AGAINST}")
    looks = page.locator(".sentence").evaluate_all("""(all) => all.map((node) => [
      getComputedStyle(node).backgroundColor, node.querySelector(".sign")?.dataset.sign])""")
    colours, signs = zip(*looks, strict=True)
    assert len(set(colours)) == 3
    assert signs == (None, "−", "+")


def test_dropped_files_are_read_or_say_why_not(page):
    ask(page, CLAIM)
    files = page.evaluate_handle(
        """(text) => {
          const files = new DataTransfer();
          files.items.add(new File([text], "trial.txt"));
          files.items.add(new File(["Colds ended two days sooner."], "trial.txt"));
          files.items.add(new File(["x"], "photo.jpg"));
          return files;
        }""",
        AGAINST,
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    expect(page.locator(".problems")).to_contain_text(
        "photo.jpg: Files ending in .jpg are not read"
    )
    expect(page.locator("#evidence blockquote")).to_have_count(2)
    page.get_by_role("button", name="Remove trial.txt (2)").click()
    expect(page.locator("#evidence blockquote")).to_have_text([AGAINST])


def test_corrected_labels_download_as_training_rows(page, samples):
    add(page, [samples / "zinc-trial.txt"])
    ask(page, CLAIM)
    page.get_by_role("combobox", name="Correct the label").select_option("neutral")
    expect(page.locator(".quote")).to_contain_text("Your label: Neutral")
    page.get_by_role("tab", name="Read a document").click()
    expect(page.locator(".sentence.neutral.corrected")).to_contain_text(AGAINST)
    page.get_by_role("button", name="The workers kept").click()
    page.get_by_role("combobox", name="Correct the label").select_option("support")
    file = download(page, "Download 2 sentence labels")
    rows, unlabelled = read_labelled_pairs(file.rename(file.with_suffix(".jsonl")))
    assert ([row.label for row in rows], unlabelled) == (["neutral", "support"], [])
    assert rows[0].pair == Pair(CLAIM, AGAINST, "Sample: a trial of zinc in office workers")


def test_a_corrected_graph_downloads_as_a_training_row(page):
    ask(page, CHAIN)
    page.get_by_role("button", name="Correct the graph").click()
    page.get_by_role("checkbox", name="medicine → instruction").uncheck()
    page.get_by_role("checkbox", name="symptom → cause").check()
    page.get_by_role("button", name="Save correction").click()
    expect(page.get_by_role("img", name="symptom → cause; symptom → medicine")).to_be_visible()
    file = download(page, "Download 1 question graph")
    [row] = read_labelled_questions(file.rename(file.with_suffix(".jsonl")))
    assert row.transitions == {("symptom", "cause"), ("symptom", "medicine")}
    assert (row.text, [mention.text for mention in row.mentions]) == (CHAIN, ["fever"])
    assert row.flags == {"health": True, "claim": False, "emergency": False}
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#corrections")).to_be_hidden()


def test_text_stays_text_in_the_page_and_the_spreadsheet(page):
    question = '=1+1 <img src="x"> zinc?'
    title = '@SUM(1) <svg onload="alert(1)">;=2'
    sentence = '+Zinc, "they" said, did not shorten colds <img src="x">.'
    document = {"id": "-1", "title": title, "blocks": [{"text": sentence}]}
    page.route(
        "**/v1/documents?*", lambda r: r.fulfill(json={"documents": [document], "problems": []})
    )

    def with_script_address(route):
        answer = route.fetch().json()
        answer["evidence"][0]["document"]["url"] = "javascript:alert(1)"
        route.fulfill(json=answer)

    page.route("**/v1/ask", with_script_address)
    add(page, {"<img src=x>.txt": "x"})
    ask(page, question)
    expect(page.locator("#evidence blockquote")).to_have_text(sentence)
    expect(page.locator("#evidence cite")).to_have_text(title)
    expect(page.locator(".asked-words")).to_contain_text('<img src="x">')
    expect(page.locator("main a, main img, main [onload]")).to_have_count(0)
    with download(page, "Download CSV").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["question"], row["sentence"]) == (f"'{question}", f"'{sentence}")
    assert row["title"] == "'" + title.replace(";", ";'")
    assert (row["stance"], row["score"], row["document"]) == ("oppose", "0.95", "'-1")
    page.get_by_role("tab", name="Read a document").click()
    expect(page.locator("article h2")).to_have_text(title)
    expect(page.locator("main a, main img, main [onload]")).to_have_count(0)


def test_the_emergency_notice_comes_first_even_when_the_search_fails(client, visit, samples):
    page = visit(client, viewport={"width": 360, "height": 500})
    add_zinc(page, samples)
    page.route("**/v1/ask", lambda route: route.abort())
    page.mouse.wheel(0, 300)
    ask(page, EMERGENCY)
    notice = page.get_by_role("alert").first
    expect(notice).to_contain_text("Get help now")
    expect(notice).to_be_in_viewport(ratio=1)
    assert page.locator("body").inner_text().startswith("Get help now")
    ask(page, CLAIM)
    expect(page.get_by_text("Get help now")).to_have_count(0)


def test_empty_loading_and_error_states_say_what_to_do(page, samples):
    expect(page.locator("#welcome")).to_contain_text("Add files, paste an article")
    page.get_by_role("button", name=CLAIM).click()
    expect(page.locator("#evidence")).to_contain_text("Add files or paste an article")
    held = []
    page.route("**/v1/ask", lambda route: held.append(route))
    with page.expect_request("**/v1/ask"):
        page.locator("#files").set_input_files(samples / "zinc-trial.txt")
    expect(page.locator("#evidence")).to_contain_text("Finding and judging sentences")
    held.pop().fulfill(status=503, json={"detail": "Retry in 5 s."})
    expect(page.locator("#evidence")).to_contain_text("Wait a few seconds")
    page.route("**/v1/ask", lambda route: route.abort())
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#evidence")).to_contain_text("Check that askwell serve is still running")
    page.unroute("**/v1/ask")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#evidence blockquote")).to_have_text([AGAINST])
    ask(page, NOT_HEALTH)
    expect(page.locator("#evidence")).to_contain_text("name the condition, symptom or treatment")


def test_a_late_answer_never_replaces_a_newer_one(page, service):
    page.locator("#question").fill(SLOW)
    with page.expect_request("**/v1/intent"):
        page.keyboard.press("Enter")
    ask(page, CHAIN)
    with page.expect_request_finished():
        service.intent_model.release.set()
    page.get_by_label("Show the whole graph").check()
    expect(page.locator(".asked-words")).to_contain_text("fever")


def test_it_works_with_the_shipped_models(real, visit):
    answer = real.post("/v1/ask", json={"question": CLAIM, "sides": True}).json()
    page = visit(real)
    page.get_by_label("Treat as a yes/no claim").check()
    ask(page, CLAIM)
    shown = page.locator("#evidence blockquote").all_text_contents()
    assert shown
    assert set(shown) <= {item["sentence"] for item in answer["evidence"]}
