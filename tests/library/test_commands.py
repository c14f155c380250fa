from library.shelf import document, write_rows

from askwell import Library


def test_add_list_search_and_remove(cli, folder, own_library):
    assert cli("library", "add", folder).out == "2 added, 0 replaced, 0 unchanged\n"
    listed = cli("library", "list", "--json", "--library", own_library).rows
    assert [row["title"] for row in listed] == ["Asthma", "Gout"]
    assert cli("search", "gout", "--json").rows == [Library().search("gout").to_dict()]
    assert cli("library", "remove", listed[0]["id"], "--json").rows == [{"removed": 1}]
    assert cli("library", "list").out == f"{folder / 'gout.md'}\tGout\n"


def test_an_empty_library_says_how_to_fill_it(cli):
    status, out, err = cli("library", "list", "--json")
    assert (status, out) == (0, "")
    assert "askwell library add" in err
    assert cli("search", "gout").status == 2


def test_problems_go_to_stderr_and_the_rest_is_added(cli, folder):
    (folder / "scan.png").write_bytes(b"picture")
    write_rows(folder / "rows.jsonl", (1, "Flu spreads."), (1, "Rest helps."))
    result = cli("library", "add", folder, "--json")
    assert (result.rows[0]["added"], len(result.rows[0]["problems"])) == (4, 2)
    assert "scan.png" in result.err
    assert "has the id '1' too" in result.err


def test_adding_nothing_readable_is_a_mistake(cli, tmp_path, own_library):
    (tmp_path / "scan.png").write_bytes(b"picture")
    assert cli("library", "add", tmp_path / "scan.png").status == 2
    assert not own_library.exists()


def test_missing_documents_are_named_with_the_remedy(cli, folder):
    cli("library", "add", folder)
    (folder / "gout.md").unlink()
    assert "--prune" in cli("library", "add", folder).err
    assert "Removed: 1" in cli("library", "add", folder, "--prune").err


def test_every_row_of_queries_gets_a_result_in_order(cli, folder, tmp_path):
    cli("library", "add", folder)
    queries = tmp_path / "queries.jsonl"
    queries.write_text('{"text": "gout"}\n{broken\n{"text": "痛风"}\n{"text": "哮喘"}\n', "utf-8")
    result = cli("search", "--input", queries, "--top", 1, "--json")
    assert [len(row["hits"]) for row in result.rows] == [1, 0, 0, 0]
    assert "error" in result.rows[1]
    assert result.err.count("does not translate") == 1


def test_a_title_cannot_drive_the_terminal_and_a_retraction_shows(cli, library):
    library.add(document("a\nb", "Zinc cured colds.", "Zinc\x1b[2J", retracted=True))
    for out in (cli("library", "list").out, cli("search", "zinc").out):
        assert "[RETRACTED] Zinc [2J" in out
        assert "a b" in out
