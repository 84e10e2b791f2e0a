"""Explanations and pictures, as files and as a notebook shows them."""

import html
import re
from xml.etree import ElementTree

import pytest
from skimage.io import imread

import gridways as gw

WALLED = gw.Paths(".....\n..#..\n.#...\n.....")


def labels(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_an_explanation_counts_cells_from_zero():
    assert "(3, 4) = 3 from above + 2 from the left = 5" in str(WALLED.explain((-1, -1)))


def test_an_explanation_takes_the_keywords_of_count():
    paths = gw.Paths(size=(20, 20))
    assert "35345263800" in paths.explain().to_text().replace(",", "")
    choices = [{}, {"mod": 7}, {"approx": True}, {"method": "backtrack"}]
    assert len({paths.explain(**keywords).to_text() for keywords in choices}) == len(choices)


def test_a_notebook_gets_the_whole_page_in_a_frame(tmp_path):
    explanation = WALLED.explain()
    [framed] = re.findall('^<iframe .*srcdoc="([^"]*)"></iframe>$', explanation._repr_html_())
    explanation.save(tmp_path / "page.html")
    assert html.unescape(framed) == (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<script" in explanation.to_html()


def test_a_picture_shows_what_was_asked_for():
    paths = gw.Paths(size=(6, 6))
    assert "252" in labels(paths.draw().to_svg())
    assert "52" in labels(paths.draw(mod=100).to_svg())
    for without in paths.draw(None), paths.draw(upto=(4, 4)):
        assert "252" not in labels(without.to_svg())
    one, several = paths.draw(paths=paths.first()), paths.draw(paths=[paths.first()])
    assert one.to_svg() == several.to_svg() != paths.draw().to_svg()
    assert paths.draw(cell=(2, 2)).to_svg() != paths.draw().to_svg()


def test_a_picture_is_saved_by_its_extension(tmp_path):
    picture = WALLED.draw("share", paths=WALLED)
    picture.save(tmp_path / "share.svg")
    picture.save(tmp_path / "share.PNG")
    assert (tmp_path / "share.svg").read_text(encoding="utf-8") == picture._repr_svg_()
    height, width, *_ = imread(tmp_path / "share.PNG").shape
    assert width > height > 100
    for failing, name in (picture, "share.jpg"), (WALLED.draw("best"), "best.svg"):
        with pytest.raises(gw.InputError):
            failing.save(tmp_path / name)
        assert not (tmp_path / name).exists()


def test_any_set_can_stand_at_the_end_of_a_notebook_cell():
    infinite = gw.Paths(size=(5, 5), rule="king")
    routes = infinite.best("shortest")
    assert WALLED._repr_svg_() == WALLED.draw().to_svg()
    assert infinite._repr_svg_() == infinite.draw(None).to_svg()
    assert routes._repr_svg_() == routes.draw(None, paths=routes.central()).to_svg()
    assert gw.Paths([[0, 1]])._repr_svg_() is None
