import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lessons.cli import main
from lessons.display.internals.documents import bokeh_script
from lessons.publish.site import build_site
from tests.publish.lecture import markdown, write_notebook
from tests.publish.screen import broken_links, read, snapshot

# As commit eda3855 wrote it, but for its two third-party scripts.
RELEASED_SITE = Path(__file__).with_name("released_site.zip")


def test_links_lead_to_pages_and_to_files_from_the_folder(lecture_site):
    assert broken_links(lecture_site) == []
    page = read(lecture_site / "pages/1 直方图.html")
    assert {link.text: link["href"] for link in page.select(".block.text a")} == {
        "long cells": "../pages/2_long.html#One-paragraph",
        "terms": "../pages/glossary.html",
        "Data": "../files/data.csv",
    }
    assert page.select_one("[rel=next]")["href"] == "../pages/2_long.html"


def test_the_search_for_broken_links_finds_each_kind(tmp_path):
    whole = '<a href="#top"></a><a href="b%20c.html#%C3%A9"></a><a href="https://example.org"></a>'
    broken = '<a href="b%20c.html#top"></a><template><img src="d.png"></template><a href="e.html">'
    (tmp_path / "a.html").write_text(f'<h1 id="top">{whole}</h1>{broken}')
    (tmp_path / "b c.html").write_text('<template><p id="é"></p></template>', encoding="utf-8")
    found = [address.rpartition("/")[2] for _, address in broken_links(tmp_path)]
    assert found == ["b%20c.html#top", "d.png", "e.html"]


def test_the_page_has_every_cell_and_keeps_text_as_text(lecture_site):
    page = read(lecture_site / "pages/1 直方图.html")
    assert page.h1.text == "1. Bins & </script><b>"
    for text in ("Say this aloud", "Only for readers", "It costs $5", "lost", "<b>3.6</b>"):
        assert text in page.article.text
    assert [(d["class"], d.has_attr("open")) for d in page.find_all("details")] == [
        (["hint"], False),
        (["solution"], False),
    ]


def test_a_figures_data_and_the_runtime_are_stored_once(lecture_site):
    for document in lecture_site.rglob("*.html"):
        assert not read(document).select("[data-packed], script:not([src])")


def test_videos_frames_and_sized_pictures_are_published(lecture_site):
    page = read(lecture_site / "pages/3_more.html")
    assert (page.video["src"], page.iframe["src"]) == ("../files/clip.mp4", "../files/demo.html")
    assert page.article.img["width"] == "20"


def test_private_cells_and_hidden_files_are_in_no_file(lecture_site):
    assert not any(b"Staff only" in content for content in snapshot(lecture_site).values())


def test_nothing_hidden_or_outside_is_published_under_another_name(tmp_path, capsys):
    links = ["../marks.csv", ".git/config", "alias.csv", "sub/../.git/config"]
    cell = markdown(" ".join(f"[it]({link})" for link in links))
    notebooks = write_notebook(tmp_path / "notebooks" / "index.ipynb", cell).parent
    for name in (".git", "sub"):
        (notebooks / name).mkdir()
    for secret in (tmp_path / "marks.csv", notebooks / ".git/config"):
        secret.write_text("Staff only")
    (notebooks / "alias.csv").symlink_to(notebooks / ".git/config")
    site = build_site(notebooks, notebooks / "site").parent
    assert not (site / "files").exists()
    assert re.findall("  index.ipynb: (.*)", capsys.readouterr().err) == links


def test_the_page_offers_its_notebook_unrun(lecture_site):
    link = read(lecture_site / "pages/1 直方图.html").select_one(".in-notebook a[download]")
    notebook = nbformat.read(lecture_site / "pages" / unquote(link["href"]), as_version=4)
    nbformat.validate(notebook)
    assert notebook.cells[-1].source == 'print(open("data.csv").read())'
    assert not any(cell.get("outputs") for cell in notebook.cells)


def test_carries_the_licence_and_a_notice_of_each_library_in_its_scripts(lecture_site):
    assert "Density Lessons contributors" in (lecture_site / "assets/LICENSE.txt").read_text(
        "utf-8"
    )
    notices = (lecture_site / "assets/NOTICES.txt").read_text("utf-8")
    bundles = "".join(
        bokeh_script(f"{n}.js").read_text("utf-8") for n in ("bokeh", "bokeh-mathjax")
    )
    folders = set(re.findall(r"/\* ((?:@\w+/)?[\w-]+)/\S+ \*/ function _", bundles))
    bokehs_own = {"client", "core", "document", "embed", "models", "protocol", "styles"}
    assert folders - bokehs_own - set(re.findall(r"(?m)^\S+", notices)) == set()
    assert "mathjax-full" in folders


def test_a_site_that_the_first_release_built_can_be_rebuilt(tmp_path):
    site = tmp_path / "site"
    shutil.unpack_archive(RELEASED_SITE, site)
    notebooks = write_notebook(tmp_path / "notebooks" / "a.ipynb", markdown("# New")).parent
    build_site(notebooks, site, solutions=False)
    assert read(site / "pages/a.html").h1.text == "New"
    assert not (site / "figures/a.js").exists()
    assert not any(b"Old solution" in content for content in snapshot(site).values())


def test_a_rebuild_follows_the_text_and_the_linked_files(tmp_path):
    def rebuilt(text):
        write_notebook(tmp_path / "a.ipynb", markdown(f"[{text}](data.md)"))
        page = read(build_site(tmp_path, tmp_path / "site").parent / "pages/a.html")
        return page.article.text.strip(), [link["href"] for link in page.select("article a")]

    assert rebuilt("First") == ("First", [])
    assert rebuilt("Second") == ("Second", [])
    for content in ("1", "2"):
        (tmp_path / "data.md").write_text(content)
        assert rebuilt("Second") == ("Second", ["../files/data.md"])
        assert (tmp_path / "site/files/data.md").read_text() == content


def test_a_failing_cell_is_named_and_the_old_site_stays_whole(lecture_site, tmp_path):
    site = shutil.copytree(lecture_site, tmp_path / "site")
    before = snapshot(site)
    write_notebook(tmp_path / "new" / "b.ipynb", markdown("# B"), new_code_cell("1 / 0"))
    with pytest.raises(SystemExit, match=r"(?s)b.ipynb, cell 2.*1 / 0.*ZeroDivisionError"):
        main(["site", str(site), "--notebooks", str(tmp_path / "new")])
    assert snapshot(site) == before


def test_a_file_in_the_way_is_refused_before_any_notebook_runs(tmp_path):
    write_notebook(tmp_path / "b.ipynb", new_code_cell("1 / 0"))
    (tmp_path / "index.html").write_text("My home page")
    with pytest.raises(SystemExit, match="would replace index.html"):
        main(["site", str(tmp_path), "--notebooks", str(tmp_path)])


def test_a_folder_without_notebooks_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="not a folder with notebooks"):
        main(["site", str(tmp_path / "site"), "--notebooks", str(tmp_path / "typo")])
    assert list(tmp_path.iterdir()) == []
